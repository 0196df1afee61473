import { execFile } from 'node:child_process';
import { mkdir, open, rm, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { errorCode } from '../../error-code.js';
import type { OsUser } from '../../local-postgres/os-user.ts';
import { processTree } from './process-tree.ts';

type Heal = () => Promise<void>;

/** Where Postgres, the event store and the documents are kept. */
export interface Disk {
  folder: string;
  /** Set only for the run's own tmpfs: no other file system is ever filled. */
  fill: (() => Promise<Heal>) | undefined;
  remove(): Promise<unknown>;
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

/** A tmpfs, if one is wanted and this user may mount it. Otherwise a plain folder. */
export async function openDisk(folder: string, wantsTmpfs: boolean): Promise<Disk> {
  await mkdir(folder);
  const mount = (): Promise<unknown> =>
    run('mount', ['-t', 'tmpfs', '-o', `${SIZE},mode=0700`, 'tmpfs', folder]);
  if (!wantsTmpfs || !(await mount().catch(() => false)))
    return { folder, fill: undefined, remove: async () => {} };

  const resize = (size: string): Promise<unknown> => run('mount', ['-o', `remount,${size}`, folder]);
  const ballast = join(folder, 'ballast');
  return {
    folder,
    async fill(): Promise<Heal> {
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
    remove: () => run('umount', ['--lazy', folder]),
  };
}

/** A process that has ended meanwhile needs no limit. */
const SET_LIMIT = 'for pid; do prlimit --pid=$pid --fsize=$0: || test ! -e /proc/$pid || exit; done';

/**
 * With a limit of 0, the kernel refuses every file write by the process and its children. Unlike a full disk,
 * this also fails writes to preallocated files, such as a write-ahead log.
 */
export async function limitFileSize(pid: number, owner: OsUser, bytes: '0' | 'unlimited'): Promise<void> {
  // As their owner, since root in a container may not change the limits of another user's process.
  const set = (pids: number[]): Promise<unknown> =>
    run('sh', ['-c', SET_LIMIT, bytes, ...pids.map(String)], { ...owner, cwd: '/' });
  // The parent first, so that a child which it forks meanwhile inherits the new limit.
  await set([pid]);
  await set(processTree(pid).slice(1));
}
