// `npm test`. Its arguments go to Vitest, whose projects build and install whatever else they need.

import { ensurePackages } from './install-packages.js';
import { prepare, run } from './steps.js';

await prepare(() => ensurePackages({ development: true }));

const args = process.argv.slice(2);
// System tests run only when asked for: by `npm run test:system`, or by naming their file.
const isChosen = args.some((arg) => /^--(project|config)\b|\.system\b/.test(arg));
const vitest = ['node_modules/vitest/vitest.mjs', 'run', ...(isChosen ? [] : ['--project=!system*'])];
process.exitCode = await run(process.execPath, [...vitest, ...args], { stdio: 'inherit' });
