import {
  type EventData,
  jsonEvent,
  type Position as LogPosition,
  type RecordedEvent,
} from '@eventstore/db-client';
import type { Position, SealedEvent, StoredEvent } from '../event-store.ts';

/** The fields that EventStoreDB has no place for. They are stored as the event's metadata. */
type Envelope = Omit<SealedEvent, 'stream' | 'version' | 'id' | 'type' | 'data'> & {
  /** Only on an event of a damaged stream that a restore could not put at its own revision. */
  displacedVersion?: number;
};

// The length of the largest unsigned 64-bit number.
const DIGITS = 20;

export function positionText({ commit, prepare }: LogPosition): Position {
  return [commit, prepare].map((part) => String(part).padStart(DIGITS, '0')).join('/');
}

export function logPosition(position: Position): LogPosition {
  return { commit: BigInt(position.slice(0, DIGITS)), prepare: BigInt(position.slice(DIGITS + 1)) };
}

export function toRecord({ stream: _, version: __, id, type, data, ...envelope }: SealedEvent): EventData {
  return jsonEvent({ id, type, data: data as Record<string, unknown>, metadata: envelope });
}

function isEnvelope(metadata: unknown): metadata is Envelope {
  return typeof metadata === 'object' && metadata !== null && 'hash' in metadata && 'salt' in metadata;
}

export function positionOf({ position }: RecordedEvent): Position {
  if (!position) throw new Error('This EventStoreDB gives no positions: it is too old.');
  return positionText(position);
}

/** Converts records to events, skipping tombstones and records that another program wrote to our streams. */
export function fromRecords(records: readonly RecordedEvent[], prefix: string): StoredEvent[] {
  return records.flatMap((record) => {
    const { streamId, revision, id, type, data, metadata } = record;
    if (!isEnvelope(metadata)) return [];
    const stream = streamId.slice(prefix.length);
    const { displacedVersion, ...envelope } = metadata;
    return {
      ...envelope,
      stream,
      version: displacedVersion ?? Number(revision) + 1,
      id,
      type,
      data,
      position: positionOf(record),
    };
  });
}
