import { rmSync } from 'node:fs';
import { findOnPath, findWeed, weedCache } from './find-weed.js';
import { run, whenNeeded } from './steps.js';

/**
 * Installs SeaweedFS where micromamba can. Without it the other tests still run.
 * @returns {Promise<void>}
 */
export async function ensureWeed() {
  const micromamba = findOnPath('micromamba');
  if (!micromamba) return;
  await whenNeeded(
    () => !findWeed(),
    async () => {
      console.error("Installing conda-forge's SeaweedFS for the bucket tests");
      const create = [
        'create',
        '-y',
        '-q',
        '-p',
        weedCache,
        '--override-channels',
        '-c',
        'conda-forge',
        'seaweedfs',
      ];
      // A half-made folder would stop the next try.
      rmSync(weedCache, { recursive: true, force: true });
      if ((await run(micromamba, create)) !== 0) rmSync(weedCache, { recursive: true, force: true });
    },
  );
}
