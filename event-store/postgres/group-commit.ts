import { setImmediate as endOfTurn } from 'node:timers/promises';
import { StoreUnavailable } from '../event-store.ts';

export interface Append {
  stream: string;
  json: string;
}

/** Writes a batch in one commit, and gives the last position of each stream that was at its expected version. */
export type WriteBatch = (appends: readonly Append[]) => Promise<ReadonlyMap<string, string>>;

interface Waiting extends Append {
  resolve(position: string | undefined): void;
  reject(error: unknown): void;
}

const MAX_BATCH_CHARACTERS = 4_000_000;

/**
 * Appends take turns under one lock, so each would pay for a whole disk sync. Here, all that arrive
 * during one commit share the next.
 */
export function groupCommit(write: WriteBatch): (append: Append) => Promise<string | undefined> {
  let queue: Waiting[] = [];
  let writing = false;

  function takeBatch(): Waiting[] {
    const batch = new Map<string, Waiting>();
    const later: Waiting[] = [];
    let characters = 0;
    for (const append of queue) {
      if (batch.has(append.stream) || characters > MAX_BATCH_CHARACTERS) {
        later.push(append);
      } else {
        batch.set(append.stream, append);
        characters += append.json.length;
      }
    }
    queue = later;
    return [...batch.values()];
  }

  async function commit(batch: Waiting[]): Promise<void> {
    try {
      const positions = await write(batch);
      for (const append of batch) append.resolve(positions.get(append.stream));
    } catch (error) {
      if (error instanceof StoreUnavailable) {
        // Those behind it would each wait out a time-out of their own.
        for (const append of [...batch, ...queue.splice(0)]) append.reject(error);
      } else if (batch.length > 1) {
        // Postgres refused one of them and stored none: the others must not fail with it.
        for (const append of batch) await commit([append]);
      } else {
        batch[0]?.reject(error);
      }
    }
  }

  async function drain(): Promise<void> {
    writing = true;
    while (queue.length > 0) {
      // Requests that came in together are decided in one turn of the event loop.
      await endOfTurn();
      await commit(takeBatch());
    }
    writing = false;
  }

  return (append) =>
    new Promise((resolve, reject) => {
      queue.push({ ...append, resolve, reject });
      if (!writing) void drain();
    });
}
