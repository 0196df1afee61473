import type { EventStore, Position, ReplayPage } from './event-store.ts';

/**
 * The approximate fraction of the log up to `goal` that `position` has covered, for a progress bar. An exact
 * count would need another scan, and both stores' positions start with a number that grows with the log.
 */
export function shareOf(position: Position, goal: Position): number {
  return position >= goal ? 1 : Number.parseInt(position, 10) / Number.parseInt(goal, 10) || 0;
}

/** The events after one position and up to another, in log order. */
export async function* readInOrder(
  store: Pick<EventStore, 'readAll'>,
  after: Position,
  upTo: Position,
  pageSize: number,
): AsyncIterable<ReplayPage> {
  for (let position = after; position < upTo; ) {
    const page = await store.readAll(position, pageSize);
    if (page.position === position) return;
    position = page.position;
    yield { events: page.events.filter((event) => event.position <= upTo), share: shareOf(position, upTo) };
  }
}
