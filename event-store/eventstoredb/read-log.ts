import { BACKWARDS, type Direction, FORWARDS } from '@eventstore/db-client';
import { type EventStore, LOG_START, type LogPage, type Position, type StoredEvent } from '../event-store.ts';
import type { Connection } from './connection.ts';
import { fromRecords, logPosition, positionOf } from './records.ts';

/** Reads our events out of `$all`, which also holds the server's own and those of other applications. */
export function logReader(connection: Connection, prefix: string): Pick<EventStore, 'readAll' | 'head'> {
  // A range known to hold none of our events: after `last`, up to `through`. Without it, every poll of an
  // idle log would make the server scan all that other applications have written since our last event.
  let quiet: { last: Position; through: Position } | undefined;
  let lastHead: Position | undefined;

  /** Up to `limit` events beyond a position. With `LOG_START`, reads from the log's start or end. */
  async function search(direction: Direction, beyond: Position, limit: number): Promise<StoredEvent[]> {
    const events: StoredEvent[] = [];
    for (let from = beyond; events.length < limit; ) {
      // One more, as a forward read begins with the event at `from` itself.
      const maxCount = limit - events.length + (direction === FORWARDS ? 1 : 0);
      const read = { prefix, direction, maxCount, from: from === LOG_START ? undefined : logPosition(from) };
      const records = await connection.use((client) => client.collect(client.readAllFiltered(read)));
      events.push(...fromRecords(records, prefix).filter(({ position }) => position !== from));
      const lastRecord = records[maxCount - 1];
      if (!lastRecord) break;
      from = positionOf(lastRecord);
    }
    return events.slice(0, limit);
  }

  /** `end` must have been read before the start of the search that found nothing after `last`. */
  function noteQuiet(last: Position, end: Position): void {
    if (!quiet || last >= quiet.last) quiet = { last, through: end > last ? end : last };
  }

  async function readAll(after: Position, limit: number): Promise<LogPage> {
    const end = connection.knownEnd();
    const events = await search(FORWARDS, after === quiet?.last ? quiet.through : after, limit);
    const position = events.at(-1)?.position ?? after;
    if (events.length < limit) noteQuiet(position, end);
    return { events, position };
  }

  async function head(): Promise<Position> {
    const known = lastHead;
    if (known !== undefined && (await readAll(known, 1)).events.length === 0) return known;
    const end = connection.knownEnd();
    const [last] = await search(BACKWARDS, LOG_START, 1);
    lastHead = last?.position ?? LOG_START;
    noteQuiet(lastHead, end);
    return lastHead;
  }

  return { readAll, head };
}
