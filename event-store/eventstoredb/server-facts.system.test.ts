// What the adapter relies on, asked of the double and of a real server alike, so that the two cannot drift apart.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import {
  BACKWARDS,
  END,
  EventStoreDBClient,
  FORWARDS,
  jsonEvent,
  MaxAppendSizeExceededError,
  NO_STREAM,
  StreamNotFoundError,
  streamNameFilter,
  WrongExpectedVersionError,
} from '@eventstore/db-client';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { parseConnectionString } from './connection-string.ts';
import { findLeader } from './find-leader.ts';
import { START_TIMEOUT_MS, testServers } from './testing/test-server.ts';

const newName = () => `facts_${randomUUID()}`;
const numbered = (...numbers) => numbers.map((n) => jsonEvent({ type: 'Counted', data: { n } }));
const recordsOf = async (read) => (await read.toArray()).map(({ event }) => event);
const numbersOf = async (read) => (await recordsOf(read)).map(({ data }) => data.n);

describe.each(await testServers())('$name', ({ start }) => {
  let server;
  let client;
  let address;

  beforeAll(async () => {
    server = await start();
    address = parseConnectionString(server.url);
    client = EventStoreDBClient.connectionString(server.url);
  }, START_TIMEOUT_MS);

  afterAll(async () => {
    await client?.dispose();
    await server?.stop();
  });

  /** With credentials of its own, a call takes the plain protocol, as the adapter's do. */
  const append = (stream, events, expectedRevision = NO_STREAM) =>
    client.appendToStream(stream, events, {
      expectedRevision,
      credentials: address.credentials ?? { username: 'none', password: 'none' },
    });

  function subscribe(prefix, fromPosition) {
    const heard = { numbers: [], checkpoints: [] };
    const checkpointReached = (_, { commit }) => void heard.checkpoints.push(commit);
    const filter = streamNameFilter({ prefixes: [prefix], checkpointReached });
    const subscription = client.subscribeToAll({ fromPosition, filter });
    subscription.on('data', ({ event }) => heard.numbers.push(event.data.n));
    onTestFinished(() => subscription.unsubscribe());
    return { ...heard, confirmed: once(subscription, 'confirmation') };
  }

  test("revisions start at 0, and an append gives its last event's position", async () => {
    const stream = newName();
    const { nextExpectedRevision, position } = await append(stream, numbered(1, 2));
    const [first, second] = await recordsOf(client.readStream(stream));
    expect([first.revision, second.revision, nextExpectedRevision]).toEqual([0n, 1n, 1n]);
    expect(second.position).toEqual(position);
    expect(first.position.commit).toBeLessThan(position.commit);
  });

  test('id, type, data and metadata come back as they were sent', async () => {
    const stream = newName();
    const sent = { id: randomUUID(), type: 'Noted', data: { text: 'Muñoz 🏠' }, metadata: { by: null } };
    await append(stream, jsonEvent(sent));
    expect(await recordsOf(client.readStream(stream))).toMatchObject([{ ...sent, isJson: true }]);
  });

  test('a missing stream throws while it is read, and a read past the end gives nothing', async () => {
    const stream = newName();
    await expect(client.readStream(stream).toArray()).rejects.toThrow(StreamNotFoundError);
    await append(stream, numbered(1, 2, 3));
    expect(await numbersOf(client.readStream(stream, { fromRevision: 1n, maxCount: 1 }))).toEqual([2]);
    expect(await numbersOf(client.readStream(stream, { fromRevision: 9n }))).toEqual([]);
  });

  test('a wrong revision is refused, with the actual one', async () => {
    const stream = newName();
    await expect(append(stream, numbered(1), 0n)).rejects.toMatchObject({ actualVersion: NO_STREAM });
    await append(stream, numbered(1, 2));
    for (const revision of [NO_STREAM, 0n, 2n]) {
      await expect(append(stream, numbered(3), revision)).rejects.toMatchObject({ actualVersion: 1n });
    }
  });

  test('a repeat at the same revision gives the first result, and a partial one is refused', async () => {
    const stream = newName();
    const events = numbered(1, 2);
    const result = await append(stream, events);
    expect(await append(stream, events)).toEqual(result);
    await append(stream, numbered(3), 1n);
    expect(await append(stream, events)).toEqual(result);
    await expect(append(stream, [events[0], ...numbered(4)])).rejects.toThrow(WrongExpectedVersionError);
    expect(await numbersOf(client.readStream(stream))).toEqual([1, 2, 3]);
  });

  test('an append over 1 MiB is refused', async () => {
    const event = jsonEvent({ type: 'Noted', data: { text: 'x'.repeat(1024 * 1024) } });
    await expect(append(newName(), event)).rejects.toThrow(MaxAppendSizeExceededError);
  });

  test('$all begins with system events', async () => {
    const [first] = await recordsOf(client.readAll({ maxCount: 1 }));
    expect(first.streamId).toMatch(/^\$/);
  });

  test('a filtered read includes its position going forwards, and not going backwards', async () => {
    const prefix = newName();
    const { position } = await append(`${prefix}.a`, numbered(1, 2));
    await append(newName(), numbered(0));
    await append(`${prefix}.b`, numbered(3));
    const leader = await findLeader(address);
    onTestFinished(() => leader.close());
    const read = (direction, from, maxCount = 10) =>
      numbersOf(leader.readAllFiltered({ prefix, direction, from, maxCount }));
    expect(await read(FORWARDS, undefined)).toEqual([1, 2, 3]);
    expect(await read(FORWARDS, position)).toEqual([2, 3]);
    expect(await read(BACKWARDS, position)).toEqual([1]);
    expect(await read(BACKWARDS, undefined, 2)).toEqual([3, 2]);
  });

  test('the end of $all is never before an acknowledged append', async () => {
    const { position } = await append(newName(), numbered(1));
    const [last] = await recordsOf(client.readAll({ direction: BACKWARDS, fromPosition: END, maxCount: 1 }));
    expect(last.position.commit).toBeGreaterThanOrEqual(position.commit);
  });

  test("a subscription starts after its position, and gives checkpoints among others' events", async () => {
    const stream = newName();
    const { position } = await append(stream, numbered(1));
    await append(stream, numbered(2), 0n);
    const { numbers, checkpoints, confirmed } = subscribe(stream, position);
    await confirmed;
    const before = await append(stream, numbered(3), 1n);
    await append(newName(), numbered(...Array(100).keys()));
    await vi.waitFor(() => expect(checkpoints.at(-1)).toBeGreaterThan(before.position.commit), 20_000);
    expect(numbers).toEqual([2, 3]);
  });

  test('a subscription from a position never gives the checkpoint 2^64-1, even if nothing matches', async () => {
    const { position } = await append(newName(), numbered(1));
    await append(newName(), numbered(2));
    const { checkpoints, confirmed } = subscribe(newName(), position);
    await confirmed;
    await append(newName(), numbered(...Array(100).keys()));
    await vi.waitFor(() => expect(checkpoints.at(-1)).toBeGreaterThan(position.commit), 20_000);
    expect(checkpoints).not.toContain(2n ** 64n - 1n);
  });
});
