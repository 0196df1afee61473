import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { hashJson } from '#event-store/chain.ts';
import { type EventStore, LOG_START } from '#event-store/event-store.ts';
import { tryWithLock } from '#projections/locks.ts';
import type { Job } from '#projections/runner/job.ts';
import { syncFolder } from '#workers/documents/disk.ts';
import { errorCode } from '../error-code.js';
import { DRAFT_SUFFIX } from './archive.ts';
import { backUp, damageFound, type Source } from './back-up.ts';
import { damageIn, hasLostRun, hasNewDamage } from './earlier-backups.ts';
import type { Sharing } from './shared-folder.ts';
import { removeUnneeded } from './unneeded-copies.ts';

const LOOK_EVERY_MS = 60_000;
const PAUSE_AFTER_FAILURE_MS = 30 * 60_000;
const EXTENSION = '.tar.gz';
/** The suffix of a backup that is exempt from rotation. */
const BEFORE_DAMAGE = `before-damage${EXTENSION}`;

interface Rotation {
  folder: string;
  keep: number;
}

/**
 * File names include a hash of the log's identity. So a new, empty installation that uses the same folder, as
 * after a lost disk, never rotates away the old installation's backups.
 */
async function prefixOf(store: EventStore): Promise<string> {
  return `closing-countdown-${hashJson(await store.identity()).slice(0, 8)}-`;
}

/** This log's daily backups, oldest first, and the drafts that a killed process left. */
async function listFiles(folder: string, prefix: string): Promise<{ backups: string[]; drafts: string[] }> {
  const all = await readdir(folder).catch((error) =>
    errorCode(error) === 'ENOENT' ? [] : Promise.reject(error),
  );
  const names = all.filter((name) => name.startsWith(prefix)).sort();
  return {
    backups: names.filter((name) => /^\d{4}-\d\d-\d\d\.tar\.gz$/.test(name.slice(prefix.length))),
    drafts: names.filter((name) => name.endsWith(DRAFT_SUFFIX)),
  };
}

export async function lastBackupTime(store: EventStore, folder: string): Promise<Date | undefined> {
  const newest = (await listFiles(folder, await prefixOf(store))).backups.at(-1);
  return newest === undefined ? undefined : (await stat(join(folder, newest))).mtime;
}

/** Whether a backup may hold the last intact copy of something that is damaged in the next backup. */
async function isLastBeforeDamage(path: string, next: string): Promise<boolean> {
  const [own, later] = [await damageIn(path), await damageIn(next)];
  // A lost run spoils every backup that lists it. The last of those still has its other runs.
  if (own === undefined) return later !== undefined && hasLostRun(path);
  return later === undefined || hasNewDamage(later, own);
}

/** One backup per UTC date. Old backups are removed only after a newer one is complete. */
export function dailyBackups(source: Source, { folder, keep }: Rotation, logger: Logger): Job {
  const { store, clock } = source;
  // Wait after startup, which is busy, and so that a crash loop does not keep starting backups.
  let notBefore = Date.parse(clock()) + LOOK_EVERY_MS / 2;

  async function backUpAndRotate(
    prefix: string,
    file: string,
    drafts: string,
    stopping: AbortSignal,
  ): Promise<void> {
    const sharing: Sharing = {
      folder: join(folder, `${prefix}shared`),
      drafts,
      onReplaced: (copy) => logger.warn({ copy }, "replaced a backup's altered copy: check that disk"),
    };
    const { damaged, path: _, ...contents } = await backUp(source, file, stopping, undefined, sharing);
    logger.info({ file, ...contents }, 'made the daily backup');

    const earlier = (await listFiles(folder, prefix)).backups.map((name) => join(folder, name));
    const paths = [...earlier.filter((path) => path !== file), file];
    for (const [index, old] of paths.slice(0, -keep).entries()) {
      if (damaged.length > 0 && (await isLastBeforeDamage(old, paths[index + 1] ?? file))) {
        const first = join(folder, `${prefix}${BEFORE_DAMAGE}`);
        await rename(old, existsSync(first) ? `${old.slice(0, -EXTENSION.length)}-${BEFORE_DAMAGE}` : first);
      } else await rename(old, join(drafts, 'rotated'));
    }
    // A power cut must not bring back a backup whose shared copies are gone.
    await syncFolder(folder);
    await removeUnneeded(sharing, prefix).catch((err: unknown) =>
      logger.warn({ err }, 'kept the copies that no readable backup needs'),
    );
    if (damaged.length > 0)
      throw damageFound(damaged, `${file} holds everything as it is now, and can be restored.`);
  }

  async function backUpToday(stopping: AbortSignal): Promise<void> {
    const prefix = await prefixOf(store);
    const name = `${prefix}${clock().slice(0, 10)}${EXTENSION}`;
    const { backups } = await listFiles(folder, prefix);
    if (backups.includes(name) || (await store.head()) === LOG_START) return;

    notBefore = Date.parse(clock()) + PAUSE_AFTER_FAILURE_MS;
    // A worker whose connection broke has lost the lock, but may still be running. So each run adds and removes
    // files only through a folder of its own, and first takes away the folder of any other run.
    const own = `${prefix}${randomUUID()}${DRAFT_SUFFIX}`;
    const discard = (draft: string): Promise<void> =>
      rm(join(folder, draft), { recursive: true, force: true });
    await mkdir(join(folder, own), { recursive: true, mode: 0o700 });
    try {
      for (const draft of (await listFiles(folder, prefix)).drafts) if (draft !== own) await discard(draft);
      await backUpAndRotate(prefix, join(folder, name), join(folder, own), stopping);
    } finally {
      await discard(own);
    }
  }

  return {
    name: 'daily-backup',
    everyMs: LOOK_EVERY_MS,
    async run(stopping): Promise<void> {
      if (Date.parse(clock()) < notBefore) return;
      await tryWithLock(source.db, 'daily-backup', () => backUpToday(stopping)).catch((error: unknown) => {
        if (!stopping.aborted) throw error;
      });
    },
  };
}
