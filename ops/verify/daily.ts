import type { Logger } from 'pino';
import type { Clock } from '#event-store/clock.ts';
import { UnreadableStream } from '#event-store/repository.ts';
import { tryWithLock } from '#projections/locks.ts';
import type { Job } from '#projections/runner/job.ts';
import { setAside } from '#projections/runner/set-aside/set-aside.ts';
import { knownFaults } from '#workers/history/last-verification.ts';
import { VIEWS } from '../wiring/schema.ts';
import type { Log } from './open-log.ts';
import { verifyAndRecord } from './record-verify.ts';

const LOOK_EVERY_MS = 60_000;
const PAUSE_AFTER_FAILURE_MS = 30 * 60_000;
const FAULTS_LOGGED = 100;

interface VerifyDependencies extends Log {
  clock: Clock;
  logger: Logger;
  /** Throws `UnreadableStream` unless commands can load the stream. */
  readUncached(stream: string): Promise<void>;
}

/** Runs `verify` once per UTC date, and again if faults were recorded that this process has not checked. */
export function dailyVerification(deps: VerifyDependencies): Job {
  const { db, clock, logger } = deps;
  let failedOn: string | undefined;
  // Wait after startup, which is busy.
  let notBefore = Date.parse(clock()) + LOOK_EVERY_MS / 2;

  async function verifyIfDue(signal: AbortSignal): Promise<void> {
    const now = clock();
    const today = now.slice(0, 10);
    const { last } = await knownFaults(db);
    if (last?.checked_at.startsWith(today) && (last.faults === 0 || failedOn === today)) return;

    notBefore = Date.parse(now) + PAUSE_AFTER_FAILURE_MS;
    let logged = 0;
    function onFault(fault: string): void {
      if (logged++ < FAULTS_LOGGED) logger.error({ fault }, 'verify found a fault');
    }
    const { events, documents, damagedStreams, faults } = await verifyAndRecord(deps, now, {
      onFault,
      signal,
    });
    for (const stream of damagedStreams)
      await deps
        .readUncached(stream)
        .catch((error: unknown) =>
          error instanceof UnreadableStream
            ? setAside({ ...deps, views: VIEWS }, stream, error)
            : Promise.reject(error),
        );
    failedOn = faults > 0 ? today : undefined;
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
      await tryWithLock(db, 'daily-verify', () => verifyIfDue(stopping)).catch((error: unknown) => {
        if (!stopping.aborted) throw error;
      });
    },
  };
}
