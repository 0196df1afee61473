import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { MAX_DOCUMENT_BYTES } from '#domain/contracts/document.ts';
import { freeBytes, hasCode } from './disk.ts';
import { DiskNearlyFull, StorageUnavailable, TooLarge } from './faults.ts';
import type { Received } from './store.ts';

/** A stalled upload is ended long before this, so a file this still was left by a process that died. */
const ABANDONED_AFTER_MS = 30 * 60_000;

/** Where a file is written while it arrives, since its place in a store follows from all of its content. */
export interface Incoming {
  folder: string;
  /** The log and the database may share this disk, and must never find it full. */
  reserveBytes: number;
}

export async function clearAbandoned({ folder }: Incoming): Promise<void> {
  const names = await readdir(folder).catch((error) =>
    hasCode(error, 'ENOENT') ? [] : Promise.reject(error),
  );
  for (const path of names.map((name) => join(folder, name))) {
    const found = await stat(path).catch(() => undefined);
    // The file system stamps files by the machine's time, whatever the product's clock says.
    if (found && Date.now() - found.mtimeMs > ABANDONED_AFTER_MS) await rm(path, { force: true });
  }
}

/** Takes content in and hashes it, for `use`. However that ends, nothing stays in the incoming folder. */
export async function receive<Result>(
  { folder, reserveBytes }: Incoming,
  content: AsyncIterable<Uint8Array>,
  use: (file: Received) => Promise<Result>,
): Promise<Result> {
  const path = join(folder, randomUUID());
  const hash = createHash('sha256');
  let size = 0;
  async function* measured(): AsyncGenerator<Uint8Array> {
    for await (const chunk of content) {
      size += chunk.length;
      if (size > MAX_DOCUMENT_BYTES) throw new TooLarge();
      hash.update(chunk);
      yield chunk;
    }
  }
  async function requireRoom(): Promise<void> {
    if ((await freeBytes(folder)) < reserveBytes) throw new DiskNearlyFull();
  }

  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await requireRoom();
    await writeFile(path, measured(), { flag: 'wx', mode: 0o600 });
    // Again, since this upload and those beside it have taken their share.
    await requireRoom();
    return await use({ path, size, sha256: hash.digest('hex') });
  } catch (error) {
    if (hasCode(error, 'EFBIG', 'EROFS', 'EIO')) throw new StorageUnavailable(error);
    throw hasCode(error, 'ENOSPC', 'EDQUOT') ? new DiskNearlyFull() : error;
  } finally {
    await rm(path, { force: true });
  }
}
