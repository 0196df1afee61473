import { execFile } from 'node:child_process';
import { mkdir, open, rm, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { errorCode } from '../../error-code.js';
import type { Account } from '../../local-postgres/account.ts';
import { SetupError } from '../../setup-error.ts';

export const DISK_KINDS = ['tmpfs', 'limit'] as const;
export type DiskKind = (typeof DISK_KINDS)[number];

export interface Writer {
  pid: number;
  account: Account;
}

/** Where Postgres, the event store and the documents are kept. */
export interface Disk {
  kind: DiskKind;
  folder: string;
  /** Leaves `writers` no room, until the function that it gives is called. */
  fill(writers: () => Writer[]): Promise<() => Promise<void>>;
  remove(): Promise<void>;
}

const run = promisify(execFile);
const MB = 1024 * 1024;
/** A tmpfs takes only as much memory as it holds. */
const SIZE = 'size=2g';

async function writeUntilFull(path: string): Promise<void> {
  const file = await open(path, 'a');
  try {
    for (;;) await file.write(Buffer.alloc(MB));
  } catch (error) {
    if (errorCode(error) !== 'ENOSPC') throw error;
  } finally {
    await file.close();
  }
}

async function mountTmpfs(folder: string): Promise<Disk> {
  await run('mount', ['-t', 'tmpfs', '-o', `${SIZE},mode=0700`, 'tmpfs', folder]);
  const resize = (size: string): Promise<unknown> => run('mount', ['-o', `remount,${size}`, folder]);
  const ballast = join(folder, 'ballast');
  return {
    kind: 'tmpfs',
    folder,
    async fill(): Promise<() => Promise<void>> {
      // Shrunk first, so that filling it takes megabytes and not gigabytes.
      const { blocks, bfree, bsize } = await statfs(folder);
      await resize(`size=${(blocks - bfree) * bsize + 32 * MB}`);
      await writeUntilFull(ballast);
      return async () => {
        await rm(ballast);
        await resize(SIZE);
      };
    },
    // Lazily, since the backends of a stopped Postgres may take a moment to let go.
    remove: async () => void (await run('umount', ['--lazy', folder])),
  };
}

/** As its owner, since root in a container may not change the limits of another user's process. */
async function limitFileSize(writers: readonly Writer[], bytes: '0' | 'unlimited'): Promise<void> {
  for (const { pid, account } of writers) {
    await run('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`], { ...account, cwd: '/' }).catch(
      (error: Error) => {
        if (!error.message.includes('No such process')) throw error;
      },
    );
  }
}

/** For a user who may not mount: the kernel refuses every write of these processes to a file, with EFBIG. */
async function limitedDisk(folder: string): Promise<Disk> {
  await run('prlimit', ['--version']).catch(() => {
    throw new SetupError('Filling the disk needs root, to mount a tmpfs, or else prlimit from util-linux.');
  });
  return {
    kind: 'limit',
    folder,
    async fill(writers): Promise<() => Promise<void>> {
      await limitFileSize(writers(), '0');
      // Asked again, since a process that was forked meanwhile has inherited the limit.
      return () => limitFileSize(writers(), 'unlimited');
    },
    remove: async () => {},
  };
}

export async function openDisk(folder: string, kind: DiskKind | undefined): Promise<Disk> {
  await mkdir(folder);
  if (kind === 'limit') return limitedDisk(folder);
  return mountTmpfs(folder).catch((error: Error) => {
    if (kind === 'tmpfs') throw new SetupError(`A tmpfs cannot be mounted here: ${error.message}`);
    return limitedDisk(folder);
  });
}
