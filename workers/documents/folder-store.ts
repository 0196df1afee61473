import { type FileHandle, mkdir, open, rename, stat, unlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { hasCode, syncFolder } from './disk.ts';
import { StorageUnavailable } from './faults.ts';
import { type DocumentStore, pathOf, type StoredContent } from './store.ts';

const PIECE_BYTES = 256 * 1024;

function unlessAbsent(error: unknown): undefined {
  if (!hasCode(error, 'ENOENT')) throw new StorageUnavailable(error);
}

/** The incoming folder must be on the same file system, since files are moved in by an atomic rename. */
export function folderStore(root: string): DocumentStore {
  /** Blames the one file, unless the process is out of resources or the whole folder is unreachable. */
  async function unlessOneFile(error: unknown): Promise<undefined> {
    if (hasCode(error, 'EMFILE', 'ENFILE', 'ENOMEM')) throw new StorageUnavailable(error);
    await stat(`${root}/.`).catch(unlessAbsent);
  }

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
      const path = join(root, pathOf(key));
      let file: FileHandle | undefined;
      try {
        file = await open(path);
        // Read it once to find bad sectors now: a zip or a backup cannot undo an entry that it has started.
        const piece = Buffer.allocUnsafe(PIECE_BYTES);
        while ((await file.read(piece)).bytesRead > 0);
        return { size: (await file.stat()).size, body: file.createReadStream({ start: 0 }) };
      } catch (error) {
        await file?.close();
        return unlessOneFile(error);
      }
    },

    async remove(key): Promise<void> {
      const path = join(root, pathOf(key));
      await unlink(path)
        .then(() => syncFolder(dirname(path)))
        .catch(unlessAbsent);
    },
  };
}
