import { type EventStore, MAX_APPEND_BYTES, type SealedEvent } from '#event-store/event-store.ts';

/** Groups consecutive events of one stream into one append. The grouping is deterministic. */
function toAppends(events: readonly SealedEvent[]): { stream: string; events: SealedEvent[] }[] {
  const appends: { stream: string; events: SealedEvent[]; bytes: number }[] = [];
  for (const event of events) {
    const bytes = Buffer.byteLength(JSON.stringify(event));
    const last = appends.at(-1);
    if (last?.stream === event.stream && last.bytes + bytes < MAX_APPEND_BYTES / 2) {
      last.events.push(event);
      last.bytes += bytes;
    } else {
      appends.push({ stream: event.stream, events: [event], bytes });
    }
  }
  return appends;
}

/**
 * Appends events in order. It is safe to repeat, since stores ignore an append that they already have. Set
 * `together` for a store that keeps the order of concurrent appends to different streams, as Postgres does
 * with group commit.
 */
export async function appendInOrder(
  store: EventStore,
  events: readonly SealedEvent[],
  { together, brokenStreams }: { together: boolean; brokenStreams: ReadonlySet<string> },
): Promise<void> {
  const underWay = new Map<string, Promise<unknown>>();
  for (const append of toAppends(events)) {
    const isBroken = brokenStreams.has(append.stream);
    if (!together || isBroken || underWay.has(append.stream)) {
      await Promise.all(underWay.values());
      underWay.clear();
    }
    if (isBroken) for (const event of append.events) await store.appendDamaged(event);
    else underWay.set(append.stream, store.append(append.events));
  }
  await Promise.all(underWay.values());
}
