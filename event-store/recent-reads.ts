import { LRUCache } from 'lru-cache';
import type { StoredEvent } from './event-store.ts';

/**
 * Streams' first events, as far as some recent read found them. The first change to a stream needs it twice within
 * moments: to decide, and to project. A stream's start never changes, so one read serves both.
 */
export type RecentReads = LRUCache<string, readonly StoredEvent[]>;

export const recentReads = (): RecentReads => new LRUCache({ max: 100 });
