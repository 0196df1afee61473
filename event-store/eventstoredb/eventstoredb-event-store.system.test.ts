import { EventStoreDBClient, jsonEvent } from '@eventstore/db-client';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { LOG_START } from '../event-store.ts';
import { describeEventStore } from '../testing/conformance.ts';
import { newStream, readWholeLog, sealed } from '../testing/events.ts';
import { parseConnectionString } from './connection-string.ts';
import { eventStoreDbEventStore } from './eventstoredb-event-store.ts';
import { newLogUrl, START_TIMEOUT_MS, testServers } from './testing/test-server.ts';

describe.each(await testServers())('$name', ({ start }) => {
  let server;
  let stranger;

  beforeAll(async () => {
    server = await start();
    stranger = EventStoreDBClient.connectionString(server.url);
  }, START_TIMEOUT_MS);

  afterAll(async () => {
    await stranger?.dispose();
    await server?.stop();
  });

  describeEventStore('EventStoreDB', () => {
    const address = parseConnectionString(newLogUrl(server.url));
    return { connect: () => eventStoreDbEventStore(address), close() {} };
  });

  function connect(address = parseConnectionString(newLogUrl(server.url))) {
    const store = eventStoreDbEventStore(address);
    onTestFinished(() => store.close());
    return { store, address, prefix: address.streamPrefix };
  }

  test("the store's own tools see the type, the data as JSON, and the envelope as metadata", async () => {
    const { store, prefix } = connect();
    const events = sealed(newStream(), [{ city: 'Phoenix' }]);
    await store.append(events);
    const { stream, version: _, id, type, data, ...envelope } = events[0];
    const [{ event }] = await stranger.readStream(`${prefix}.${stream}`).toArray();
    expect(event).toMatchObject({ id, type, revision: 0n, isJson: true });
    expect([event.data, event.metadata]).toEqual([data, envelope]);
  });

  test('what others write is not in the log and is not its head, even under our names', async () => {
    const { store, address, prefix } = connect();
    const neighbour = connect({ ...address, streamPrefix: `${prefix}2` }).store;
    async function othersWrite() {
      await neighbour.append(sealed(newStream(), [{}]));
      for (const stream of [newStream(), `${prefix}.note-1`]) {
        await stranger.appendToStream(
          stream,
          [1, 2, 3].map((n) => jsonEvent({ type: 'Noted', data: { n } })),
        );
      }
    }

    await othersWrite();
    expect(await store.head()).toBe(LOG_START);
    const positions = [];
    for (let count = 0; count < 3; count++) {
      positions.push(await store.append(sealed(newStream(), [{ count }])));
      await othersWrite();
      expect(await store.head()).toBe(positions.at(-1));
    }
    expect(await connect(address).store.head()).toBe(positions.at(-1));
    expect((await readWholeLog(store)).map(({ position }) => position)).toEqual(positions);
    expect((await store.readAll(LOG_START, 2)).position).toBe(positions[1]);
    expect(await store.readStream('note-1')).toEqual([]);
  });

  test('processes that reach a new log together agree on its identity', async () => {
    const { address } = connect();
    const identities = await Promise.all(Array.from({ length: 6 }, () => connect(address).store.identity()));
    expect(new Set(identities).size).toBe(1);
  });
});
