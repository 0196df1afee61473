import { LRUCache } from 'lru-cache';
import type { StoredEvent } from '#event-store/event-store.ts';
import type { View } from './view.ts';

export interface RecentRead {
  /** From the stream's first event. */
  events: readonly StoredEvent[];
  /** The rows that some views have after the last of them. */
  rows: Map<View, object[]>;
}

/**
 * A command on an uncached stream reads it and works out its rows, to check that it is sound. The projector needs the
 * same moments later. Stored events never change, so the work serves both.
 */
export type RecentReads = LRUCache<string, RecentRead>;

export const recentReads = (): RecentReads => new LRUCache({ max: 100 });
