// The daily backups of one log keep one copy of each document, in a folder beside them. The folder is laid out
// as the live document folder is, and each backup lists the copies that it needs.
import { realpath } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type Damage, damageOf } from '#workers/documents/damage.ts';
import { DiskNearlyFull, StorageUnavailable } from '#workers/documents/faults.ts';
import { folderStore } from '#workers/documents/folder-store.ts';
import { type Incoming, receive } from '#workers/documents/incoming.ts';
import { type ContentKey, type DocumentStore, pathOf } from '#workers/documents/store.ts';
import { SetupError } from '../setup-error.ts';
import { explainStorage } from '../verify/held-content.ts';

export interface SharedFolder {
  store: DocumentStore;
  /** Checks a live document and its copy, and makes the copy afresh if only the live one is intact. */
  update(key: ContentKey): Promise<{ live: Damage | undefined; copy: Damage | undefined }>;
}

export interface Sharing {
  /** The shared documents. */
  folder: string;
  /** A folder on the same disk, where files are written before they take their names. */
  drafts: string;
  /** Told of each copy that was altered, once it is replaced. */
  onReplaced(path: string): void;
}

export const outOfRoom = (folder: string): SetupError =>
  new SetupError(`The backup was given up: it would leave less than DISK_RESERVE_MB free in ${folder}.`);

/** Where the documents of the backup at `path` are, given the folder's name in its manifest. */
export async function folderBeside(path: string, name: string): Promise<string> {
  return join(dirname(await realpath(path)), name);
}

export function explainFolder(folder: string, error: unknown): never {
  if (!(error instanceof StorageUnavailable)) throw error;
  throw new SetupError(`${folder} cannot be used (${String(error.cause)}).`);
}

/** Returns false, and writes nothing, if the source is missing or does not have its hash. */
export async function copyIntact(
  from: DocumentStore,
  to: DocumentStore,
  incoming: Incoming,
  key: ContentKey,
): Promise<boolean> {
  const stored = await from.open(key);
  if (!stored) return false;
  return receive(incoming, stored.body, async (file) => {
    if (file.sha256 === key.sha256) await to.put(key.contractId, file);
    return file.sha256 === key.sha256;
  }).finally(() => stored.body.destroy());
}

export function openSharedFolder(
  documents: DocumentStore,
  { folder, drafts, onReplaced }: Sharing,
  reserveBytes: number,
): SharedFolder {
  const store = folderStore(folder);
  function explain(error: unknown): never {
    if (error instanceof DiskNearlyFull) throw outOfRoom(dirname(folder));
    return explainFolder(folder, error);
  }
  return {
    store,
    async update(key): ReturnType<SharedFolder['update']> {
      const live = await damageOf(documents, key).catch(explainStorage);
      const copy = await damageOf(store, key).catch(explain);
      if (live || !copy) return { live, copy };
      // It may have been withdrawn since it was checked.
      if (!(await copyIntact(documents, store, { folder: drafts, reserveBytes }, key).catch(explain)))
        return { live: 'missing', copy };
      if (copy === 'altered') onReplaced(join(folder, pathOf(key)));
      return { live, copy: undefined };
    },
  };
}
