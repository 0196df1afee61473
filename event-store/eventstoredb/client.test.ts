import { setImmediate as nextTurn } from 'node:timers/promises';
import { jsonEvent } from '@eventstore/db-client';
import { expect, onTestFinished, test } from 'vitest';
import { parseConnectionString } from './connection-string.ts';
import { findLeader } from './find-leader.ts';
import { startDouble } from './testing/double.ts';

test('a call on a client that another caller has closed is aborted, which counts as an outage', async () => {
  const double = await startDouble();
  onTestFinished(double.stop);
  const client = await findLeader(parseConnectionString(double.url));
  client.close();
  await nextTurn();
  const results = await Promise.allSettled([
    client.collect(client.readStream('note-1')),
    client.appendToStream('note-1', jsonEvent({ type: 'Noted', data: {} })),
  ]);
  expect(results.map(({ reason }) => reason.name)).toEqual(['AbortError', 'AbortError']);
});
