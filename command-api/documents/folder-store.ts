import { mkdir, open, rename, unlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { hasCode, syncFolder } from './disk.ts';
import { StorageUnavailable } from './faults.ts';
import { type DocumentStore, pathOf, type StoredContent } from './store.ts';

function unlessAbsent(error: unknown): undefined {
  if (!hasCode(error, 'ENOENT')) throw new StorageUnavailable(error);
}

/** The incoming folder must be on the same file system, since a file is moved in whole. */
export function folderStore(root: string): DocumentStore {
  return {
    async put(contractId, { path, sha256 }): Promise<void> {
      const target = join(root, pathOf({ contractId, sha256 }));
      try {
        const file = await open(path, 'r+');
        await file.sync().finally(() => file.close());
        await mkdir(dirname(target), { recursive: true, mode: 0o700 });
        await rename(path, target);
        for (const folder of [dirname(target), root, dirname(root)]) await syncFolder(folder);
      } catch (error) {
        throw new StorageUnavailable(error);
      }
    },

    async open(key): Promise<StoredContent | undefined> {
      const file = await open(join(root, pathOf(key))).catch(unlessAbsent);
      return file && { size: (await file.stat()).size, body: file.createReadStream() };
    },

    async remove(key): Promise<void> {
      const path = join(root, pathOf(key));
      await unlink(path)
        .then(() => syncFolder(dirname(path)))
        .catch(unlessAbsent);
    },
  };
}
