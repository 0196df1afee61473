import type pg from 'pg';
import { LOG_START, type Position } from '#event-store/event-store.ts';
import { listen } from '#event-store/postgres/listen.ts';
import type { Database } from '../database.ts';
import { ADVANCED_CHANNEL, readCheckpoint } from './checkpoint.ts';

/** How far the views have come, whichever process projects them. */
export interface ViewProgress {
  /** Resolves to true once the views hold the position, or to false when the time is up. It never rejects. */
  reach(position: Position, timeoutMs: number): Promise<boolean>;
  /** Told by a projector in this process, which is quicker than hearing it from Postgres. */
  advance(position: Position): void;
  stop(): void;
}

const POLL_MS = 100;

export function followViewProgress(db: Database, pool: pg.Pool): ViewProgress {
  let reached = LOG_START;
  let polling = false;
  const waiters = new Set<{ position: Position; finish(arrived: boolean): void }>();

  function advance(position: Position): void {
    if (position > reached) reached = position;
    for (const waiter of waiters) if (waiter.position <= reached) waiter.finish(true);
  }

  async function poll(): Promise<void> {
    if (polling) return;
    polling = true;
    // While the database is away, the waiters' time simply runs out.
    await readCheckpoint(db).then(advance, () => {});
    polling = false;
  }

  const stopListening = listen(pool, ADVANCED_CHANNEL, { onSignal: advance, onListening: () => void poll() });
  const poller = setInterval(() => waiters.size > 0 && poll(), POLL_MS).unref();

  return {
    async reach(position, timeoutMs): Promise<boolean> {
      if (position <= reached) return true;
      return new Promise((resolve) => {
        const timer = setTimeout(() => waiter.finish(false), timeoutMs);
        const waiter = {
          position,
          finish(arrived: boolean): void {
            clearTimeout(timer);
            waiters.delete(waiter);
            resolve(arrived);
          },
        };
        waiters.add(waiter);
      });
    },
    advance,
    stop(): void {
      clearInterval(poller);
      stopListening();
    },
  };
}
