import { describe, expect, test, vi } from 'vitest';
import { LOG_START, StoreUnavailable, VersionConflict } from '../event-store.ts';
import { newStream, sealed } from '../testing/events.ts';
import { parseConnectionString } from './connection-string.ts';
import { eventStoreDbEventStore } from './eventstoredb-event-store.ts';
import { logPosition } from './records.ts';
import { startDouble } from './testing/double.ts';
import { createDoubleLog } from './testing/double-log.ts';

const eventually = (check) => vi.waitFor(check, { timeout: 30_000 });
const commitOf = (position) => logPosition(position).commit;

/** Each test has a double of its own, so that they can wait out their time-outs together. */
async function setUp({ onTestFinished }) {
  async function startNode(log?) {
    const node = await startDouble(log);
    onTestFinished(node.stop);
    return node;
  }
  async function connect(url) {
    const store = eventStoreDbEventStore(parseConnectionString(url));
    onTestFinished(() => store.close());
    await store.identity();
    return store;
  }
  const double = await startNode();
  const store = await connect(double.url);
  double.appends = 0;
  return { double, store, connect, startNode };
}

describe.concurrent('an append', () => {
  test.for(['lose-reply', 'withhold-reply'])(
    'is found, and not sent again, after %s',
    async (fault, context) => {
      const { double, store } = await setUp(context);
      const events = sealed(newStream(), [{}, {}]);
      double.appendFaults.push(fault);
      const position = await store.append(events);
      expect(await store.readStream(events[0].stream)).toMatchObject([events[0], { ...events[1], position }]);
      expect(double.appends).toBe(1);
    },
  );

  test('is sent again if it never arrived', async (context) => {
    const { double, store } = await setUp(context);
    const events = sealed(newStream(), [{}]);
    double.appendFaults.push('lose-request');
    await store.append(events);
    expect(await store.readStream(events[0].stream)).toMatchObject(events);
  });

  test('has an unknown outcome when the second try fails too, and can be repeated', async (context) => {
    const { double, store } = await setUp(context);
    const events = sealed(newStream(), [{}]);
    double.appendFaults.push('lose-request', 'lose-reply');
    await expect(store.append(events)).rejects.toThrow(StoreUnavailable);
    const position = await store.append(events);
    expect(await store.readStream(events[0].stream)).toEqual([{ ...events[0], position }]);
  });

  test('is a conflict if a rival holds its place at the second try', async (context) => {
    const { double, store } = await setUp(context);
    const stream = newStream();
    await store.append(sealed(stream, [{}]));
    double.appendFaults.push('lose-request');
    await expect(store.append(sealed(stream, [{}]))).rejects.toThrow(VersionConflict);
  });

  test('is no conflict while what blocks it may be its own first try', async (context) => {
    const { double, store } = await setUp(context);
    double.appendFaults.push('lose-request', 'conflict');
    await expect(store.append(sealed(newStream(), [{}]))).rejects.toThrow(StoreUnavailable);
  });
});

describe.concurrent('a read', () => {
  test.for(['drop', 'stall'])('is never taken for the whole stream after a %s', async (fault, context) => {
    const { double, store } = await setUp(context);
    const events = sealed(newStream(), [{}, {}, {}]);
    await store.append(events);
    double.readFaults.push(fault);
    expect(await store.readStream(events[0].stream)).toHaveLength(3);
  });

  test('that is under way when its connection is given up is made again', async (context) => {
    const { double, store } = await setUp(context);
    const events = sealed(newStream(), [{}, {}, {}]);
    await store.append(events);
    double.readFaults.push('stall');
    const reading = store.readStream(events[0].stream);
    await eventually(() => expect(double.readFaults).toEqual([]));
    double.appendFaults.push('lose-reply');
    await store.append(sealed(newStream(), [{}]));
    expect(await reading).toHaveLength(3);
  });

  test("does not search others' events again at every poll", async (context) => {
    const { double, store, connect } = await setUp(context);
    const neighbour = await connect(`${double.url}&streamPrefix=neighbour`);
    const ours = await store.append(sealed(newStream(), [{}]));
    const theirs = await neighbour.append(sealed(newStream(), [{}, {}]));
    await eventually(async () => {
      expect(await store.readAll(ours, 10)).toEqual({ events: [], position: ours });
      expect(await store.head()).toBe(ours);
      expect(double.searchedFrom.slice(-2)).toEqual([commitOf(theirs), commitOf(theirs)]);
    });
    const next = await store.append(sealed(newStream(), [{}]));
    expect(await store.head()).toBe(next);
    expect((await store.readAll(ours, 10)).events).toMatchObject([{ position: next }]);
    expect((await store.readAll(LOG_START, 10)).events).toHaveLength(2);
  });
});

describe.concurrent('the connection', () => {
  test.for(['stopped', 'stalled', 'unavailable', 'unauthenticated'])(
    'fails every call while the server is %s, and comes back by itself',
    async (fault, context) => {
      const { double, store } = await setUp(context);
      const events = sealed(newStream(), [{}]);
      if (fault === 'stopped') double.stop();
      else double.fault = fault;
      const calls = [
        store.append(events),
        store.readStream(newStream()),
        store.readAll(LOG_START, 1),
        store.head(),
      ];
      for (const { reason } of await Promise.allSettled(calls))
        expect(reason).toBeInstanceOf(StoreUnavailable);

      if (fault === 'stopped') await double.start();
      double.fault = undefined;
      const position = await store.append(events);
      expect(await store.head()).toBe(position);
    },
  );

  test("to a new log waits for a rival's identity that cannot be read yet", async (context) => {
    const { double, connect } = await setUp(context);
    const url = `${double.url}&streamPrefix=new`;
    double.appendFaults.push('conflict', 'conflict');
    const [first, second] = [await connect(url), await connect(url)];
    expect(await first.identity()).toBe(await second.identity());
  });

  test('goes from a follower to the leader, and on to the next leader', async (context) => {
    const { double: first, connect, startNode } = await setUp(context);
    const second = await startNode(first.log);
    second.leader = first;
    const store = await connect(second.url);
    await store.append(sealed(newStream(), [{}]));
    [first.leader, second.leader] = [second, undefined];
    await store.head();
    expect(first.searchedFrom).toEqual([]);
    await store.append(sealed(newStream(), [{}]));
    expect([first.appends, second.appends]).toEqual([1, 1]);
  });

  test('finds the leader among nodes that are dead and stalled', async (context) => {
    const { double, store, connect, startNode } = await setUp(context);
    const [dead, stalled] = [await startNode(), await startNode()];
    dead.stop();
    stalled.fault = 'stalled';
    const nodes = [dead, stalled, double].map(({ port }) => `127.0.0.1:${port}`);
    const clustered = await connect(`esdb://${nodes.join()}?tls=false`);
    expect(await clustered.identity()).toBe(await store.identity());
  });

  test.for([
    ['without its data', () => createDoubleLog(), 'another log'],
    ['with an older copy of it', (log, position) => log.upTo(commitOf(position)), 'lost events'],
  ])('writes nothing to a server that comes back %s', async ([, damage, complaint], context) => {
    const { double, store } = await setUp(context);
    const kept = await store.append(sealed(newStream(), [{}]));
    // The new connection after this fault learns how far the log goes.
    double.appendFaults.push('lose-reply');
    await store.append(sealed(newStream(), [{}]));
    double.stop();
    double.log = damage(double.log, kept);
    await expect(store.head()).rejects.toThrow(StoreUnavailable);
    await double.start();
    const held = double.log.all.length;
    const failure = await store.append(sealed(newStream(), [{}])).catch((error) => error);
    expect(failure).toBeInstanceOf(StoreUnavailable);
    expect(failure.cause.message).toContain(complaint);
    expect(double.log.all).toHaveLength(held);
  });
});

describe.concurrent('the subscription', () => {
  test.for([
    ['a drop', (double) => double.dropSubscriptions()],
    ['a stall', (double) => double.stallSubscriptions()],
    ['a restart', (double) => Promise.all([double.stop(), double.start()])],
  ])('resumes from its checkpoint after %s', async ([, fail], context) => {
    const { double, store, connect } = await setUp(context);
    const other = await connect(double.url);
    const onAppend = vi.fn();
    store.watch(onAppend);
    await eventually(() => expect(onAppend).toHaveBeenCalledTimes(1));
    const heard = await other.append(sealed(newStream(), [{}]));
    await eventually(() => expect(onAppend).toHaveBeenCalledTimes(2));

    await fail(double);
    await other.append(sealed(newStream(), [{}]));
    // Once for the new subscription, and once for the event.
    await eventually(() => expect(onAppend).toHaveBeenCalledTimes(4));
    expect(double.subscribedFrom.slice(1)).toEqual([commitOf(heard)]);
  });

  test("moves its checkpoint over others' events", async (context) => {
    const { double, store, connect } = await setUp(context);
    const neighbour = await connect(`${double.url}&streamPrefix=neighbour`);
    store.watch(() => {});
    await eventually(() => expect(double.subscribedFrom).toHaveLength(1));
    const theirs = await neighbour.append(sealed(newStream(), [{}]));
    await neighbour.append(sealed(newStream(), Array(40).fill({})));
    await eventually(() => {
      double.dropSubscriptions();
      expect(double.subscribedFrom.at(-1)).toBeGreaterThan(commitOf(theirs));
    });
  });
});
