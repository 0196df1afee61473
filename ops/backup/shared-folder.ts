// The daily backups of one log keep one copy of each document, and of each run of the log, in a folder beside
// them. The folder is laid out as the live document folder is, and each backup lists the copies that it needs.
import { realpath } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { type Damage, damageOf } from '#workers/documents/damage.ts';
import { DiskNearlyFull, StorageUnavailable } from '#workers/documents/faults.ts';
import { folderStore } from '#workers/documents/folder-store.ts';
import { type Incoming, receive } from '#workers/documents/incoming.ts';
import { type ContentKey, type DocumentStore, pathOf, type StoredContent } from '#workers/documents/store.ts';
import { SetupError } from '../setup-error.ts';
import { explainStorage } from '../verify/held-content.ts';

export interface SharedFolder {
  store: DocumentStore;
  /** Checks a live document and its copy, and makes the copy afresh if only the live one is intact. */
  update(key: ContentKey): Promise<{ live: Damage | undefined; copy: Damage | undefined }>;
  /** Checks the copy of these bytes, and makes it afresh unless it is intact. */
  keep(key: ContentKey, bytes: Buffer): Promise<void>;
}

export interface Sharing {
  /** The shared copies. */
  folder: string;
  /** A folder on the same disk, where files are written before they take their names. */
  drafts: string;
  /** Told of each copy that was altered, once it is replaced. */
  onReplaced(path: string): void;
}

export const outOfRoom = (folder: string): SetupError =>
  new SetupError(`The backup was given up: it would leave less than DISK_RESERVE_MB free in ${folder}.`);

/** Where the shared copies of the backup at `path` are, given the folder's name in its manifest. */
export async function folderBeside(path: string, name: string): Promise<string> {
  return join(dirname(await realpath(path)), name);
}

export function explainFolder(folder: string, error: unknown): never {
  if (!(error instanceof StorageUnavailable)) throw error;
  throw new SetupError(`${folder} cannot be used (${String(error.cause)}).`);
}

/** Returns false, and writes nothing, if the source is missing or does not have its hash. */
export async function copyIntact(
  from: Pick<DocumentStore, 'open'>,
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
  async function renew(from: Pick<DocumentStore, 'open'>, key: ContentKey, damage: Damage): Promise<boolean> {
    const copied = await copyIntact(from, store, { folder: drafts, reserveBytes }, key).catch(explain);
    if (copied && damage === 'altered') onReplaced(join(folder, pathOf(key)));
    return copied;
  }
  return {
    store,
    async update(key): ReturnType<SharedFolder['update']> {
      const live = await damageOf(documents, key).catch(explainStorage);
      const copy = await damageOf(store, key).catch(explain);
      if (live || !copy) return { live, copy };
      // It may have been withdrawn since it was checked.
      return (await renew(documents, key, copy)) ? { live, copy: undefined } : { live: 'missing', copy };
    },
    async keep(key, bytes): Promise<void> {
      const damage = await damageOf(store, key).catch(explain);
      const open = async (): Promise<StoredContent> => ({ size: bytes.length, body: Readable.from(bytes) });
      if (damage && !(await renew({ open }, key, damage))) throw new Error('A copy does not have its hash.');
    },
  };
}
