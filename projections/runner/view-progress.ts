import type pg from 'pg';
import { LOG_START, type Position } from '#event-store/event-store.ts';
import { listen } from '#event-store/postgres/listen.ts';
import type { Database } from '../database.ts';
import { ADVANCED_CHANNEL, readCheckpoint } from './checkpoint.ts';

/** How far the views have come, whichever process projects them. */
export interface ViewProgress {
  /** Resolves to true once the views reach the position, or to false on timeout. Never rejects. */
  reach(position: Position, timeoutMs: number): Promise<boolean>;
  /** The last position that this process knows of. The views may be further ahead. */
  position(): Position;
  /** Reads the position from the database. Never rejects. */
  refresh(): Promise<Position>;
  /** Calls back whenever the views have moved on, until the returned function is called. */
  watch(onAdvance: () => void): () => void;
  /** Called by a projector in this process, which is faster than waiting for Postgres's notification. */
  advance(position: Position): void;
  stop(): void;
}

const POLL_MS = 100;

export function followViewProgress(db: Database, pool: pg.Pool): ViewProgress {
  let reached = LOG_START;
  let polling: Promise<void> | undefined;
  const watchers = new Set<() => void>();
  const waiters = new Set<{ position: Position; finish(arrived: boolean): void }>();

  function advance(position: Position): void {
    if (position <= reached) return;
    reached = position;
    for (const waiter of waiters) if (waiter.position <= reached) waiter.finish(true);
    for (const watcher of watchers) watcher();
  }

  async function poll(): Promise<Position> {
    // Errors are ignored: during an outage, waiters time out.
    polling ??= readCheckpoint(db)
      .then(advance, () => {})
      .finally(() => {
        polling = undefined;
      });
    await polling;
    return reached;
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
    position: () => reached,
    refresh: poll,
    watch(onAdvance): () => void {
      watchers.add(onAdvance);
      return () => void watchers.delete(onAdvance);
    },
    advance,
    stop(): void {
      clearInterval(poller);
      stopListening();
    },
  };
}
