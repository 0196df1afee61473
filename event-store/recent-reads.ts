import { LRUCache } from 'lru-cache';
import type { StoredEvent } from './event-store.ts';

/**
 * Recently read streams, each from its first event. A command on an uncached stream reads it to decide, and
 * the projector needs the same events moments later. Stored events never change, so one read serves both.
 */
export type RecentReads = LRUCache<string, readonly StoredEvent[]>;

export const recentReads = (): RecentReads => new LRUCache({ max: 100 });
