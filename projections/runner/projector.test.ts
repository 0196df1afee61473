import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { eventLogMigrations } from '#event-store/postgres/migrations.ts';
import { postgresEventStore } from '#event-store/postgres/postgres-event-store.ts';
import { sealed } from '#event-store/testing/events.ts';
import { createTestDatabase, silentLogger } from '#ops/testing/database.ts';
import { readCheckpoint, runnerMigrations } from './checkpoint.ts';
import { measureLag } from './lag.ts';
import { prepareViews, WrongLog } from './prepare-views.ts';
import { startProjector } from './projector.ts';
import { recentReads } from './recent-reads.ts';
import { followViewProgress } from './view-progress.ts';

const tallies = {
  name: 'tallies',
  version: 1,
  schema: 'create table tallies (id uuid primary key, events integer not null)',
  key: ['id'],
  aggregate: { category: 'tally', initial: 0, evolve: (count) => count + 1 },
  rowsOf: (events, id) => [{ id, events }],
};

// It has no key, so an event that was handled twice would show.
const logEach = {
  type: 'SomethingHappened',
  react: (event, tx) => sql`insert into handled values (${event.id})`.execute(tx),
};

let database;
let store;
let stops;
beforeEach(async () => {
  database = await createTestDatabase([
    ...eventLogMigrations,
    ...runnerMigrations,
    { name: 'x', sql: 'create table handled (id uuid)' },
  ]);
  store = postgresEventStore(database.pool);
  stops = [];
  await prepareViews(database.db, store, [tallies]);
});
afterEach(async () => {
  await Promise.all(stops.map((stop) => stop()));
  await store.close();
  await database.drop();
});

function start(options = {}) {
  const projector = startProjector({
    db: database.db,
    store,
    views: [tallies],
    reactions: [logEach],
    logger: silentLogger,
    onAdvance: () => {},
    ...options,
  });
  stops.push(projector.stop);
  return projector;
}

const rows = async (query) => (await database.pool.query(query)).rows;
const appendOne = () => store.append(sealed(`tally-${randomUUID()}`, [{}]));
const caughtUp = () =>
  vi.waitFor(async () => expect(await readCheckpoint(database.db)).toBe(await store.head()), 30_000);

test('with 16 writers and 3 projectors, each event is projected exactly once', async () => {
  for (let count = 0; count < 3; count++) start();
  await Promise.all(
    Array.from({ length: 16 }, async () => {
      const writer = postgresEventStore(database.pool);
      const stream = `tally-${randomUUID()}`;
      for (let round = 0, last; round < 40; round++) {
        [last] = sealed(stream, [{}], last);
        await writer.append([last]);
      }
    }),
  );
  await caughtUp();
  expect(await rows('select events from tallies')).toEqual(Array(16).fill({ events: 40 }));
  expect(await rows('select id from handled order by id')).toEqual(
    await rows('select id from events order by id'),
  );
});

test('a projector that stands by takes over when the leader stops', async () => {
  const [byLeader, byStandBy] = [vi.fn(), vi.fn()];
  const leader = start({ onAdvance: byLeader });
  const first = await appendOne();
  await caughtUp();
  start({ standBy: true, onAdvance: byStandBy });
  await leader.stop();
  const second = await appendOne();
  await vi.waitFor(() => expect(byStandBy.mock.calls).toEqual([[second]]), 30_000);
  expect(byLeader.mock.calls).toEqual([[first]]);
});

test("a failure that is no stream's fault stores nothing of its batch, shows as lag, and is retried until it is mended", async () => {
  await rows('alter table handled rename to away');
  const projector = start();
  await appendOne();
  await vi.waitFor(() => expect(projector.isFailing()).toBe(true), 30_000);
  expect(await rows('select * from tallies')).toEqual([]);
  expect(await measureLag(database.db, store, '2027-03-01T17:00:30.123Z')).toEqual({
    events: 1,
    seconds: 30,
  });

  await rows('alter table away rename to handled');
  await caughtUp();
  expect(await rows('select events from tallies')).toEqual([{ events: 1 }]);
  await vi.waitFor(() => expect(projector.isFailing()).toBe(false), 30_000);
  expect(await rows('select from set_aside_streams')).toEqual([]);
});

test('a connection that is lost during a reaction sets nothing aside', async () => {
  const react = vi.fn(logEach.react);
  react.mockImplementationOnce((_event, tx) =>
    sql`select pg_terminate_backend(pg_backend_pid())`.execute(tx),
  );
  start({ reactions: [{ ...logEach, react }] });
  await appendOne();
  await caughtUp();
  expect(await rows('select from handled')).toHaveLength(1);
  expect(await rows('select from set_aside_streams')).toEqual([]);
});

test('a restarted projector goes on in the middle of a stream', async () => {
  const [first, second] = sealed(`tally-${randomUUID()}`, [{}, {}]);
  const before = start();
  await store.append([first]);
  await caughtUp();
  await before.stop();
  await store.append([second]);
  start();
  await caughtUp();
  expect(await rows('select events from tallies')).toEqual([{ events: 2 }]);
});

test.each([
  ['all', 0, 0],
  ['only the start', 1, 1],
])(
  'where a command has just read %s of a stream, the projector reads no more than it must',
  async (_what, unread, reads) => {
    const stream = `tally-${randomUUID()}`;
    const [first, second, third] = sealed(stream, [{}, {}, {}]);
    const recent = recentReads();
    await store.append(unread ? [first] : [first, second]);
    recent.set(stream, { events: await store.readStream(stream), rows: new Map() });
    if (unread) await store.append([second]);
    const earlier = start();
    await caughtUp();
    await earlier.stop();

    const readStream = vi.fn(store.readStream);
    start({ store: { ...store, readStream }, reads: recent });
    await store.append([third]);
    await caughtUp();
    expect(await rows('select events from tallies')).toEqual([{ events: 3 }]);
    expect(readStream).toHaveBeenCalledTimes(reads);
  },
);

test("a wait for the views gives up while nothing projects, and ends with another process's projector", async () => {
  const progress = followViewProgress(database.db, database.pool);
  stops.push(progress.stop);
  const position = await appendOne();
  expect(await progress.reach(position, 20)).toBe(false);
  start();
  expect(await progress.reach(position, 30_000)).toBe(true);
});

test('views are never continued from another log', async () => {
  await expect(
    prepareViews(database.db, { ...store, identity: async () => 'another' }, [tallies]),
  ).rejects.toThrow(WrongLog);
});
