import { setTimeout as sleep } from 'node:timers/promises';
import { jsonEvent, NO_STREAM, WrongExpectedVersionError } from '@eventstore/db-client';
import type { NodeClient } from './client.ts';

const ATTEMPTS = 50;
const PAUSE_MS = 50;

// No prefix can hold a dash, so this stream is among no log's events.
const identityStream = (streamPrefix: string): string => `${streamPrefix}-identity`;

export async function readIdentity(client: NodeClient, streamPrefix: string): Promise<string | undefined> {
  const [first] = await client.collect(client.readStream(identityStream(streamPrefix), { maxCount: 1 }));
  return first && `eventstoredb:${first.id}`;
}

/** A log is known by the random id of one event, which the first process to reach it writes. */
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
      // On a cluster, a rival's write is in the way before it can be read.
      await sleep(PAUSE_MS);
    }
  }
}
