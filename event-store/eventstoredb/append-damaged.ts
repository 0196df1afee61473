import { jsonEvent, NO_STREAM } from '@eventstore/db-client';
import { MAX_APPEND_BYTES, type SealedEvent } from '../event-store.ts';
import type { Connection } from './connection.ts';
import { toRecord } from './records.ts';

const LONGEST_FILLED_GAP = 1000;

/**
 * EventStoreDB assigns revisions itself. So a gap in the versions is padded with filler records that reads
 * skip, and an event that still cannot be stored at its own revision keeps its version in its metadata.
 */
export function appendDamagedEvent(
  connection: Connection,
  prefix: string,
  event: SealedEvent,
): Promise<void> {
  const stream = prefix + event.stream;
  const fits = Buffer.byteLength(JSON.stringify(event)) <= MAX_APPEND_BYTES;
  const storable = fits ? event : { ...event, data: { omitted: 'Too large for EventStoreDB' } };

  return connection.use(async (client) => {
    const held = await client.collect(client.readStream(stream));
    if (held.some(({ id }) => id === event.id)) return;

    const gap = event.version - held.length - 1;
    const isInPlace = gap >= 0 && gap <= LONGEST_FILLED_GAP;
    const fillers = Array.from({ length: isInPlace ? gap : 0 }, () =>
      jsonEvent({ type: 'EventMissing', data: {} }),
    );
    const record = toRecord({ ...storable, ...(!isInPlace && { displacedVersion: event.version }) });
    await client.appendToStream(stream, [...fillers, record], {
      expectedRevision: held.at(-1)?.revision ?? NO_STREAM,
    });
  });
}
