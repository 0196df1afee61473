import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const notShipped = /^(testing|tests|node_modules)$|\.test\.tsx?$/;

/**
 * A hash of the names and contents of the sources. Times would not do: git and `cp` set them freely.
 * @param {string} root
 * @param {readonly string[]} sources Files and folders under `root`.
 * @returns {string}
 */
export function fingerprint(root, sources) {
  const hash = createHash('sha256');
  /** @type {(path: string) => void} */
  const add = (path) => {
    const found = statSync(join(root, path), { throwIfNoEntry: false });
    if (found?.isFile()) hash.update(`${path}\0${found.size}\0`).update(readFileSync(join(root, path)));
    if (!found?.isDirectory()) return;
    for (const name of readdirSync(join(root, path)).sort()) {
      if (!notShipped.test(name)) add(`${path}/${name}`);
    }
  };
  sources.forEach(add);
  return hash.digest('hex');
}
