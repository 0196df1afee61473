import type { Instant } from '#domain/calendar/dates.ts';
import type { EventStore } from '#event-store/event-store.ts';
import type { Database } from '../database.ts';
import { readCheckpoint } from './checkpoint.ts';

const MAX_COUNTED = 1000;

interface Lag {
  /** Events that the views do not hold yet, counted up to 1,000. */
  events: number;
  /** The age of the oldest of them. */
  seconds: number;
}

export async function measureLag(db: Database, store: EventStore, now: Instant): Promise<Lag> {
  const { events } = await store.readAll(await readCheckpoint(db), MAX_COUNTED);
  const waitedMs = Date.parse(now) - Date.parse(events[0]?.recordedAt ?? now);
  return { events: events.length, seconds: Math.max(0, waitedMs) / 1000 };
}
