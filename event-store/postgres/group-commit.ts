import { setImmediate as endOfTurn } from 'node:timers/promises';
import { StoreUnavailable } from '../event-store.ts';

interface Append {
  stream: string;
  json: string;
}

/** Writes a batch in one commit. Returns the last position of each stream that had no version conflict. */
type WriteBatch = (appends: readonly Append[]) => Promise<ReadonlyMap<string, string>>;

interface Waiting extends Append {
  resolve(position: string | undefined): void;
  reject(error: unknown): void;
}

const MAX_BATCH_CHARACTERS = 4_000_000;

/**
 * Appends are serialized by one lock, so each would wait for its own disk sync. Instead, all appends that
 * arrive during one commit are written together in the next.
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
        // Fail the queued appends too, or each later batch would wait for its own timeout.
        for (const append of [...batch, ...queue.splice(0)]) append.reject(error);
      } else if (batch.length > 1) {
        // Postgres rejected one append and stored none. Retry them singly, so that only that one fails.
        for (const append of batch) await commit([append]);
      } else {
        batch[0]?.reject(error);
      }
    }
  }

  async function drain(): Promise<void> {
    writing = true;
    while (queue.length > 0) {
      // Let the other requests of this turn of the event loop join the batch.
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
