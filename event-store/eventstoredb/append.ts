import { MaxAppendSizeExceededError, NO_STREAM, WrongExpectedVersionError } from '@eventstore/db-client';
import { checkAppend } from '../check-append.ts';
import {
  AppendTooLarge,
  type Position,
  type SealedEvent,
  StoreUnavailable,
  VersionConflict,
} from '../event-store.ts';
import type { NodeClient } from './client.ts';
import type { Connection } from './connection.ts';
import { positionOf, positionText, toRecord } from './records.ts';

/** Versions start at 1, and EventStoreDB's revisions at 0. */
const revisionOf = (version: number): bigint => BigInt(version - 1);

export function appendEvents(
  connection: Connection,
  prefix: string,
  events: readonly SealedEvent[],
): Promise<Position> {
  const { first, last } = checkAppend(events);
  const stream = prefix + first.stream;

  /** Returns the position if these events are already stored, or undefined if their versions are unused. */
  async function findInStream(client: NodeClient): Promise<Position | undefined> {
    const held = await client.collect(
      client.readStream(stream, { fromRevision: revisionOf(first.version), maxCount: events.length }),
    );
    const lastHeld = held.at(-1);
    if (lastHeld && lastHeld.id !== last.id) throw new VersionConflict(first.stream);
    return lastHeld && positionOf(lastHeld);
  }

  async function write(client: NodeClient): Promise<Position | undefined> {
    const expectedRevision = first.version === 1 ? NO_STREAM : revisionOf(first.version - 1);
    try {
      const { position } = await client.appendToStream(stream, events.map(toRecord), { expectedRevision });
      return position && positionText(position);
    } catch (error) {
      if (error instanceof WrongExpectedVersionError) return undefined;
      throw error instanceof MaxAppendSizeExceededError ? new AppendTooLarge() : error;
    }
  }

  return connection.use(async (client, isRetry) => {
    // The server's deduplication by event id is best-effort, so a retry reads the stream first.
    const earlier = isRetry ? await findInStream(client) : undefined;
    const position = earlier ?? (await write(client)) ?? (await findInStream(client));
    if (position) return position;
    // The conflicting write is not readable yet and may be our first attempt, so the outcome is unknown.
    if (isRetry) throw new StoreUnavailable(`an append to ${first.stream} may still be under way`);
    throw new VersionConflict(first.stream);
  });
}
