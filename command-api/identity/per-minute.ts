import { LRUCache } from 'lru-cache';
import type { Clock } from '#event-store/clock.ts';
import { LimitReached, MINUTE_MS } from '#workers/limits/limits.ts';
import { networkOf } from '../http/network.ts';

/**
 * Returns a function that counts one use by an IP address, or throws `LimitReached`. It counts in memory, for
 * requests so cheap that a database write for each would cost more than the request.
 */
export function perMinute(max: number, clock: Clock): (ip: string) => void {
  const windows = new LRUCache<string, { used: number; endsAt: number }>({ max: 10_000 });
  return (ip) => {
    const [network, now] = [networkOf(ip), Date.parse(clock())];
    const last = windows.get(network);
    const { used, endsAt } = last && last.endsAt > now ? last : { used: 0, endsAt: now + MINUTE_MS };
    if (used >= max) throw new LimitReached(endsAt - now);
    windows.set(network, { used: used + 1, endsAt });
  };
}
