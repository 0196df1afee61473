import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { checkout } from './steps.js';

export const weedCache = join(checkout, '.cache/seaweedfs');

export const NO_WEED =
  'THE BUCKET TESTS DID NOT RUN: they need SeaweedFS. Put `weed` or `micromamba` on PATH, and run `npm run test:system` again.';

/**
 * @param {string} name
 * @returns {string | undefined}
 */
export function findOnPath(name) {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

/**
 * SeaweedFS, the S3 server of the tests: one on PATH, else the one that `npm run test:system` installed.
 * @returns {string | undefined}
 */
export function findWeed() {
  return findOnPath('weed') ?? [join(weedCache, 'bin/weed')].find(existsSync);
}
