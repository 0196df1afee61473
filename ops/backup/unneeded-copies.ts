import { readdir, rename, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { hasCode } from '#workers/documents/disk.ts';
import { isContentKey, pathOf } from '#workers/documents/store.ts';
import { readManifest, readSharedKeys } from './format.ts';
import type { Sharing } from './shared-folder.ts';

const namesIn = (folder: string): Promise<string[]> =>
  readdir(folder).catch((error) => (hasCode(error, 'ENOENT', 'ENOTDIR') ? [] : Promise.reject(error)));

async function listCopies(folder: string): Promise<Set<string>> {
  const paths = new Set<string>();
  for (const contractId of await namesIn(folder))
    for (const sha256 of await namesIn(join(folder, contractId)))
      if (isContentKey({ contractId, sha256 })) paths.add(pathOf({ contractId, sha256 }));
  return paths;
}

async function sharedFolderOf(path: string): Promise<string | undefined> {
  return (await stat(path)).isFile() ? (await readManifest(path)).sharedFolder : undefined;
}

/**
 * Removes the shared copies that no backup beside them lists, whatever that backup has been renamed to.
 * Throws, and removes nothing, if a backup that may need some cannot be read. `prefix` begins this log's names.
 */
export async function removeUnneeded({ folder, drafts }: Sharing, prefix: string): Promise<void> {
  const unneeded = await listCopies(folder);
  // The newest first, which on most days needs them all.
  for (const name of (await readdir(dirname(folder))).sort().reverse()) {
    if (unneeded.size === 0) return;
    const path = join(dirname(folder), name);
    const itsFolder = await sharedFolderOf(path).catch((error: unknown) =>
      name.startsWith(prefix) ? Promise.reject(error) : undefined,
    );
    if (itsFolder === basename(folder))
      for await (const key of readSharedKeys(path)) unneeded.delete(pathOf(key));
  }
  // By way of the drafts, so that a run which another has taken over from can remove nothing.
  for (const path of unneeded) await rename(join(folder, path), join(drafts, 'unneeded'));
}
