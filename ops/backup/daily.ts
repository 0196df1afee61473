import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'kysely';
import type { Logger } from 'pino';
import { digest } from '#event-store/chain.ts';
import { type EventStore, LOG_START } from '#event-store/event-store.ts';
import type { Job } from '#projections/job.ts';
import { errorCode } from '../error-code.js';
import { DRAFT_SUFFIX } from './archive.ts';
import { alteredLog, backUp, damagedDocuments, type Source } from './back-up.ts';

const LOOK_EVERY_MS = 60_000;
const PAUSE_AFTER_FAILURE_MS = 30 * 60_000;
const EXTENSION = '.tar.gz';

export interface Rotation {
  folder: string;
  keep: number;
}

/**
 * File names begin with a mark of the log. So a new, empty installation that is pointed at the same folder,
 * as happens after a disk is lost, never rotates away the backups of the old one.
 */
async function prefixOf(store: EventStore): Promise<string> {
  return `closing-countdown-${digest(await store.identity()).slice(0, 8)}-`;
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

/** Runs `work` unless another process is making a backup. */
function unlessTaken({ db }: Source, work: () => Promise<void>): Promise<void> {
  const lock = sql`hashtext('daily-backup'), 0`;
  return db.connection().execute(async (held) => {
    const { rows } = await sql<{ ours: boolean }>`select pg_try_advisory_lock(${lock}) as ours`.execute(held);
    if (!rows[0]?.ours) return;
    // Unlocking fails only on a broken connection, which has given up its lock already.
    await work().finally(() => sql`select pg_advisory_unlock(${lock})`.execute(held).catch(() => {}));
  });
}

/** One backup for each UTC date. Older ones are removed only after a newer one has been made whole. */
export function dailyBackups(source: Source, { folder, keep }: Rotation, logger: Logger): Job {
  const { store, clock } = source;
  // A start has better things to do, and a process that keeps crashing should not keep beginning backups.
  let notBefore = Date.parse(clock()) + LOOK_EVERY_MS / 2;

  async function backUpToday(stopping: AbortSignal): Promise<void> {
    const prefix = await prefixOf(store);
    const name = `${prefix}${clock().slice(0, 10)}${EXTENSION}`;
    const { backups, drafts } = await listFiles(folder, prefix);
    if (backups.includes(name) || (await store.head()) === LOG_START) return;

    notBefore = Date.parse(clock()) + PAUSE_AFTER_FAILURE_MS;
    await mkdir(folder, { recursive: true, mode: 0o700 });
    for (const draft of drafts) await rm(join(folder, draft), { force: true });
    const file = join(folder, name);
    const { fault, damaged, ...contents } = await backUp(source, file, stopping);
    if (fault) {
      // One such copy is kept, outside the rotation, so that it never takes the place of a good one.
      const aside = join(folder, `${prefix}altered${EXTENSION}`);
      await rename(file, aside);
      throw alteredLog(fault, aside);
    }
    logger.info({ file, ...contents }, 'made the daily backup');
    const previous = backups.at(-1);
    const beforeDamage = join(folder, `${prefix}before-damage${EXTENSION}`);
    // The rotation would in time take the last sound copy of a damaged document, so one backup leaves it.
    if (damaged.length > 0 && previous && !existsSync(beforeDamage))
      await rename(join(folder, previous), beforeDamage);
    for (const old of backups.reverse().slice(keep - 1)) await rm(join(folder, old), { force: true });
    if (damaged.length > 0) throw damagedDocuments(damaged, `${file} holds all else.`);
  }

  return {
    name: 'daily-backup',
    everyMs: LOOK_EVERY_MS,
    async run(stopping): Promise<void> {
      if (Date.parse(clock()) < notBefore) return;
      await unlessTaken(source, () => backUpToday(stopping)).catch((error: unknown) => {
        if (!stopping.aborted) throw error;
      });
    },
  };
}
