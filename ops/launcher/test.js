// `npm test`. Its arguments go to Vitest.

import { ensureBuilt } from '../build/build.js';
import { findWeed, NO_WEED } from './find-weed.js';
import { ensureChromium } from './install-chromium.js';
import { ensurePackages } from './install-packages.js';
import { ensureWeed } from './install-weed.js';
import { prepare, run } from './steps.js';

await prepare(async () => {
  await ensurePackages({ development: true });
  await ensureBuilt();
  await ensureChromium();
  await ensureWeed();
});
process.exitCode = await run(
  process.execPath,
  ['node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2)],
  {
    stdio: 'inherit',
  },
);
// Last, so that it is not lost above the results.
if (!findWeed()) console.error(`\n${NO_WEED}`);
