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

  /** Gives the position if these events hold their place in the stream, and nothing if the place is free. */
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
    // The server's own check for repeated ids is no promise, so after a lost reply the stream is read first.
    const earlier = isRetry ? await findInStream(client) : undefined;
    const position = earlier ?? (await write(client)) ?? (await findInStream(client));
    if (position) return position;
    // What stands in the way cannot be read yet, and may be the first try: the outcome is still unknown.
    if (isRetry) throw new StoreUnavailable(`an append to ${first.stream} may still be under way`);
    throw new VersionConflict(first.stream);
  });
}
