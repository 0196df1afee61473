import { setTimeout as sleep } from 'node:timers/promises';
import { jsonEvent, NO_STREAM, WrongExpectedVersionError } from '@eventstore/db-client';
import type { NodeClient } from './client.ts';

const ATTEMPTS = 50;
const PAUSE_MS = 50;

// A prefix cannot contain a dash, so this stream never matches any log's prefix.
const identityStream = (streamPrefix: string): string => `${streamPrefix}-identity`;

export async function readIdentity(client: NodeClient, streamPrefix: string): Promise<string | undefined> {
  const [first] = await client.collect(client.readStream(identityStream(streamPrefix), { maxCount: 1 }));
  return first && `eventstoredb:${first.id}`;
}

/** A log's identity is the random id of one event, written by the first process that connects. */
export async function ensureIdentity(client: NodeClient, streamPrefix: string): Promise<string> {
  const opened = jsonEvent({ type: 'LogOpened', data: { application: 'closing-countdown' } });
  for (let attempt = 1; ; attempt++) {
    const identity = await readIdentity(client, streamPrefix);
    if (identity) return identity;
    try {
      await client.appendToStream(identityStream(streamPrefix), opened, { expectedRevision: NO_STREAM });
      return `eventstoredb:${opened.id}`;
    } catch (error) {
      if (!(error instanceof WrongExpectedVersionError) || attempt === ATTEMPTS) throw error;
      // On a cluster, another process's write can cause a conflict before it becomes readable.
      await sleep(PAUSE_MS);
    }
  }
}
