import { faultOf, type Link } from '#event-store/chain.ts';
import type { SealedEvent } from '#event-store/event-store.ts';

/** Follows every stream's chain through a log, page by page, and gives each page's first fault. */
export function followChains(): (events: readonly SealedEvent[]) => string | undefined {
  const lastOf = new Map<string, Link>();
  return (events) => {
    for (const event of events) {
      const { stream, version, hash, recordedAt } = event;
      const fault = faultOf(event, lastOf.get(stream));
      if (fault) return `in ${stream}, ${fault}`;
      lastOf.set(stream, { version, hash, recordedAt });
    }
    return undefined;
  };
}
