import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { faultOf } from '../chain.ts';
import { AppendTooLarge, LOG_START, MAX_APPEND_BYTES, VersionConflict } from '../event-store.ts';
import { newStream, readWholeLog, sealed } from './events.ts';

const withoutPosition = (events) => events.map(({ position: _, ...event }) => event);

/**
 * What every event store must do. `openLog` gives an empty log as `{connect(), close()}`,
 * where each `connect()` is a client of its own, as another process would have.
 */
export function describeEventStore(name, openLog) {
  describe(`an event store on ${name}`, () => {
    let log;
    let store;
    let other;

    beforeAll(async () => {
      log = await openLog();
      store = await log.connect();
      other = await log.connect();
    });

    afterAll(async () => {
      await store?.close();
      await other?.close();
      await log?.close();
    });

    test('starts empty', async () => {
      expect(await store.head()).toBe(LOG_START);
      expect(await store.readAll(LOG_START, 10)).toEqual({ events: [], position: LOG_START });
      expect(await store.readStream(newStream())).toEqual([]);
    });

    test('gives back exactly what it was given, so that the chain verifies', async () => {
      const stream = newStream();
      const data = {
        text: 'Muñoz 🏠 "quoted" \\u0000 \\ \n \u2028 <b>\'; drop table events; --',
        numbers: [0, -1, 0.1, 312500.5, 2 ** 53 - 1],
        nested: { z: null, a: [{}, []], $type: true },
      };
      const events = sealed(stream, [data, {}]);
      await store.append(events);
      const read = await other.readStream(stream);
      expect(withoutPosition(read)).toEqual(events);
      expect(read.map((event, index) => faultOf(event, read[index - 1]))).toEqual([undefined, undefined]);
    });

    test('reads the tail of a stream', async () => {
      const stream = newStream();
      await store.append(sealed(stream, [{}, {}, {}]));
      const versionsAfter = async (version) =>
        (await store.readStream(stream, version)).map((event) => event.version);
      expect(await versionsAfter(1)).toEqual([2, 3]);
      expect(await versionsAfter(3)).toEqual([]);
      expect(await versionsAfter(9)).toEqual([]);
    });

    test('gives each of many tails that are read at once its own events', async () => {
      const [short, long] = [newStream(), newStream()];
      await Promise.all([store.append(sealed(short, [{}, {}])), store.append(sealed(long, [{}, {}, {}]))]);
      const asked = [short, long, long, short].map((stream, index) =>
        other.readStream(stream, [2, 2, 3, 1][index]),
      );
      const versions = (await Promise.all(asked)).map((events) => events.map(({ version }) => version));
      expect(versions).toEqual([[], [3], [], [2]]);
    });

    test('reads a long stream whole', async () => {
      const stream = newStream();
      const events = sealed(stream, Array(600).fill({}));
      await store.append(events);
      expect(withoutPosition(await store.readStream(stream))).toEqual(events);
      expect(withoutPosition(await store.readStream(stream, 100))).toEqual(events.slice(100));
    });

    test('refuses an append that is behind or ahead of its stream, and stores none of it', async () => {
      const stream = newStream();
      const [first, second] = sealed(stream, [{}, {}]);
      await expect(store.append([second])).rejects.toThrow(VersionConflict);
      await store.append([first]);
      await expect(store.append(sealed(stream, [{}, {}, {}]))).rejects.toThrow(VersionConflict);
      await expect(store.append(sealed(stream, [{}], second))).rejects.toThrow(VersionConflict);
      expect(withoutPosition(await store.readStream(stream))).toEqual([first]);
    });

    test('takes a repeated append for the first, even after the stream has moved on', async () => {
      const stream = newStream();
      const events = sealed(stream, [{}, {}]);
      const position = await store.append(events);
      expect(await other.append(events)).toBe(position);
      await store.append(sealed(stream, [{}], events[1]));
      expect(await other.append(events)).toBe(position);
      expect(await store.readStream(stream)).toHaveLength(3);
    });

    test('lets exactly one of many writers at the same version win', async () => {
      const stream = newStream();
      const results = await Promise.allSettled(
        Array.from({ length: 16 }, (_, writer) =>
          (writer % 2 ? store : other).append(sealed(stream, [{ writer }, { writer }])),
        ),
      );
      const winner = results.findIndex(({ status }) => status === 'fulfilled');
      expect(results.filter(({ reason }) => reason instanceof VersionConflict)).toHaveLength(15);
      expect((await store.readStream(stream)).map(({ data }) => data.writer)).toEqual([winner, winner]);
    });

    test('pages through the log in order, by positions that sort as text', async () => {
      const start = await store.head();
      const appended = [];
      for (let count = 0; count < 12; count++)
        appended.push(await store.append(sealed(newStream(), [{ count }])));
      expect([start, ...appended]).toEqual([...new Set([start, ...appended])].sort());
      expect(await other.head()).toBe(appended.at(-1));

      const first = await store.readAll(start, 5);
      const rest = await store.readAll(first.position, 100);
      expect(first.events).toHaveLength(5);
      expect([...first.events, ...rest.events].map(({ position }) => position)).toEqual(appended);
      expect(await store.readAll(rest.position, 5)).toEqual({ events: [], position: rest.position });
    });

    test("replays each stream's events once and in order, up to a position", async () => {
      const [one, two] = [newStream(), newStream()];
      const [ones, twos] = [sealed(one, [{}, {}, {}]), sealed(two, [{}, {}])];
      for (const event of [ones[0], twos[0], ones[1]]) await store.append([event]);
      const upTo = await store.append([twos[1]]);
      await store.append([ones[2]]);
      const replayed = [];
      for await (const { events } of store.replay(upTo, 3)) replayed.push(...events);
      const idsOf = (events, name) => events.filter(({ stream }) => stream === name).map(({ id }) => id);
      expect(idsOf(replayed, one)).toEqual(idsOf(ones.slice(0, 2), one));
      expect(idsOf(replayed, two)).toEqual(idsOf(twos, two));
    });

    test('gives an event the same position in its stream as in the log', async () => {
      const start = await store.head();
      const stream = newStream();
      await store.append(sealed(stream, [{}, {}]));
      expect(await store.readStream(stream)).toEqual(await readWholeLog(store, start));
    });

    test('shows a reader every event exactly once while 16 writers append', async () => {
      let position = await store.head();
      const written = [];
      let writing = true;
      const writers = Promise.all(
        Array.from({ length: 16 }, async (_, writer) => {
          const client = await log.connect();
          const stream = newStream();
          for (let round = 0, last; round < 25; round++) {
            const events = sealed(stream, [{ writer }, { round }], last);
            await client.append(events);
            written.push(...events.map(({ id }) => id));
            last = events[1];
          }
          await client.close();
        }),
      ).finally(() => {
        writing = false;
      });

      const seen = [];
      for (let done = false; !done; ) {
        const wasWriting = writing;
        const page = await store.readAll(position, 50);
        seen.push(...page.events.map(({ id }) => id));
        position = page.position;
        done = !wasWriting && page.events.length === 0;
      }
      await writers;
      expect(seen).toHaveLength(800);
      expect(seen.sort()).toEqual(written.sort());
    });

    test('takes an append just under the size limit, and refuses one just over', async () => {
      const ofSize = (bytes) => {
        const stream = newStream();
        const overhead = JSON.stringify(sealed(stream, [{ text: '' }])).length;
        return sealed(stream, [{ text: 'x'.repeat(bytes - overhead) }]);
      };
      const [fits, tooLarge] = [ofSize(MAX_APPEND_BYTES), ofSize(MAX_APPEND_BYTES + 1)];
      await store.append(fits);
      await expect(store.append(tooLarge)).rejects.toThrow(AppendTooLarge);
      expect(await store.readStream(fits[0].stream)).toHaveLength(1);
      expect(await store.readStream(tooLarge[0].stream)).toEqual([]);
    });

    test('refuses text that another store could not hold, without harm to the appends beside it', async () => {
      const appends = ['a', 'nul \0', 'b', 'c'].map((text) => sealed(newStream(), [{ text }]));
      appends[2][0].data.text = 'lone \ud800';
      const results = await Promise.allSettled(appends.map((events) => store.append(events)));
      expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'rejected', 'fulfilled']);
    });

    test("signals another client's append", async () => {
      const onAppend = vi.fn();
      const stop = store.watch(onAppend);
      // The first signal may only say that the watch has begun.
      await vi.waitFor(
        async () => {
          await other.append(sealed(newStream(), [{}]));
          expect(onAppend.mock.calls.length).toBeGreaterThan(2);
        },
        { timeout: 20_000 },
      );
      stop();
    });

    test('has one identity for all of its clients, and another than any other log', async () => {
      const strangersLog = await openLog();
      const stranger = await strangersLog.connect();
      expect(await other.identity()).toBe(await store.identity());
      expect(await stranger.identity()).not.toBe(await store.identity());
      await stranger.close();
      await strangersLog.close();
    });
  });
}
