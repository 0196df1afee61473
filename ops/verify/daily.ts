import type { Logger } from 'pino';
import { lastVerification, recordVerification } from '#command-api/health/last-verification.ts';
import { UnreadableStream } from '#event-store/repository.ts';
import type { Clock } from '#projections/clock.ts';
import type { Job } from '#projections/job.ts';
import { setAside } from '#projections/set-aside/set-aside.ts';
import { unlessTaken } from '../database/unless-taken.ts';
import type { Log } from './open-log.ts';
import { verifyLog } from './verify-log.ts';

const LOOK_EVERY_MS = 60_000;
const PAUSE_AFTER_FAILURE_MS = 30 * 60_000;
const FAULTS_LOGGED = 100;

interface Parts extends Log {
  clock: Clock;
  logger: Logger;
  /** Throws `UnreadableStream` unless commands can load the stream. */
  readAfresh(stream: string): Promise<void>;
}

/** Runs `verify` once for each UTC date. After a restart it looks again at faults, which may have been mended. */
export function dailyVerification(parts: Parts): Job {
  const { db, clock, logger } = parts;
  const startedAt = clock();
  // A start has better things to do.
  let notBefore = Date.parse(startedAt) + LOOK_EVERY_MS / 2;

  async function verifyIfDue(signal: AbortSignal): Promise<void> {
    const now = clock();
    const last = await lastVerification(db);
    const isToday = last?.checked_at.slice(0, 10) === now.slice(0, 10);
    if (last && isToday && (last.faults === 0 || last.checked_at >= startedAt)) return;

    notBefore = Date.parse(now) + PAUSE_AFTER_FAILURE_MS;
    let faults = 0;
    function onFault(fault: string): void {
      if (faults++ < FAULTS_LOGGED) logger.error({ fault }, 'verify found a fault');
    }
    const { events, documents, damagedStreams } = await verifyLog(parts, { onFault, signal });
    for (const stream of damagedStreams)
      await parts
        .readAfresh(stream)
        .catch((error: unknown) =>
          error instanceof UnreadableStream ? setAside(parts, stream, error) : Promise.reject(error),
        );
    await recordVerification(db, { checked_at: now, faults });
    logger[faults > 0 ? 'error' : 'info'](
      { events, documents, faults },
      `the daily verify ${faults > 0 ? 'failed' : 'passed'}`,
    );
  }

  return {
    name: 'daily-verify',
    everyMs: LOOK_EVERY_MS,
    async run(stopping): Promise<void> {
      if (Date.parse(clock()) < notBefore) return;
      await unlessTaken(db, 'daily-verify', () => verifyIfDue(stopping)).catch((error: unknown) => {
        if (!stopping.aborted) throw error;
      });
    },
  };
}
