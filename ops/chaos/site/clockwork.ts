// Two of a worker's jobs wait for longer than a run lasts: the daily backup, and messages that send themselves
// after a quarter of an hour, in the daytime. One more process runs those jobs, unchanged, by clocks of its own.
import { join } from 'node:path';
import type { Clock } from '#event-store/clock.ts';
import { startJob } from '#projections/runner/job.ts';
import { automaticDraftsJob } from '#workers/messages/drafts/automatic-job.ts';
import { dailyBackups } from '../../backup/daily.ts';
import { createLogger } from '../../logger.ts';
import { readSettings } from '../../settings/settings.ts';
import { openProduct } from '../../wiring/product.ts';

const [HOUR_MS, DAY_MS] = [3_600_000, 86_400_000];
/** 09:30 in Phoenix, in UTC. */
const MORNING_MS = 16.5 * HOUR_MS;
const BACKUP_EVERY_MS = 10_000;
const BACKUPS_KEPT = 3;
const LOOK_EVERY_MS = 1000;

export const backupFolderIn = (dataDir: string): string => join(dataDir, 'backups');

/** For a run that began at `began`: it starts on the last morning that is well past, and keeps time. */
export function morningClock(began: number): Clock {
  const behind = ((began - MORNING_MS - HOUR_MS) % DAY_MS) + HOUR_MS;
  return () => new Date(Date.now() - behind).toISOString();
}

/** A day passes every few seconds. */
export const racingClock =
  (began: number): Clock =>
  () =>
    new Date(began + ((Date.now() - began) * DAY_MS) / BACKUP_EVERY_MS).toISOString();

/** It runs until it is killed. */
export async function runClockwork(began: number): Promise<void> {
  const settings = readSettings(process.env);
  const logger = createLogger(settings.logLevel);
  const publicUrl = settings.publicUrl ?? '';
  const { deps } = await openProduct({
    settings,
    publicUrl,
    logger,
    clock: morningClock(began),
    say: () => {},
  });
  const rotation = { folder: backupFolderIn(settings.dataDir), keep: BACKUPS_KEPT };
  const jobs = [
    automaticDraftsJob(deps),
    dailyBackups({ ...deps, clock: racingClock(began) }, rotation, logger),
  ];
  for (const job of jobs) startJob({ ...job, everyMs: LOOK_EVERY_MS }, logger);
}
