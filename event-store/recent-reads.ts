import { LRUCache } from 'lru-cache';
import type { EventStore, StoredEvent } from './event-store.ts';

/** A stream's first events, at least as far as some earlier read found them. */
export type Recall = (stream: string) => readonly StoredEvent[] | undefined;

const STREAMS = 100;

/**
 * The first change to a stream has it read twice within moments: to decide, and to project. A stream's start never
 * changes, so the first read can serve the second.
 */
export function rememberReads(store: EventStore): { store: EventStore; recall: Recall } {
  const recent = new LRUCache<string, StoredEvent[]>({ max: STREAMS });
  return {
    store: {
      ...store,
      async readStream(stream, afterVersion): Promise<StoredEvent[]> {
        const events = await store.readStream(stream, afterVersion);
        if (!afterVersion && events.length > 0) recent.set(stream, [...events]);
        return events;
      },
    },
    recall: (stream) => recent.get(stream),
  };
}
