// `npm test`. Its arguments go to Vitest.
import { ensureBuilt } from '../build/build.js';
import { ensureChromium } from './install-chromium.js';
import { ensurePackages } from './install-packages.js';
import { prepare, run } from './steps.js';

await prepare(async () => {
  await ensurePackages({ development: true });
  await ensureBuilt();
  await ensureChromium();
});
process.exitCode = await run(
  process.execPath,
  ['node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2)],
  {
    stdio: 'inherit',
  },
);
