import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { eventLogMigrations } from '#event-store/postgres/migrations.ts';
import { postgresEventStore } from '#event-store/postgres/postgres-event-store.ts';
import { newStream, readWholeLog, sealed } from '#event-store/testing/events.ts';
import { createTestDatabase } from '#ops/testing/database.ts';
import { followLog } from './follow-log.ts';

const PAGE = 5;

let database;
let store;
let log;
let start;
let reads;
beforeAll(async () => {
  database = await createTestDatabase(eventLogMigrations);
  store = postgresEventStore(database.pool);
  await store.append(sealed(newStream(), [{}]));
});
afterAll(() => database.drop());

beforeEach(async () => {
  reads = vi.fn(store.readAll);
  // Other processes' signals are lost here, as they can be.
  const watch = (onAppend) => store.watch((own) => own && onAppend(own));
  log = followLog({ ...store, readAll: reads, watch }, PAGE, () => {});
  onTestFinished(log.stop);
  start = await store.head();
  await log.next(start);
  reads.mockClear();
});
afterAll(() => store.close());

const append = (count, by = store) =>
  by.append(sealed(newStream(), Array(count).fill({ text: 'é\n', none: null, list: [1.5] })));

test("this process's appends come from memory, exactly as a read gives them", async () => {
  await Promise.all([append(2), append(1)]);
  await append(1);
  expect(await log.next(start)).toEqual(await store.readAll(start, PAGE));
  expect([reads.mock.calls.length, log.hasMore()]).toEqual([0, false]);
});

test.each([
  ['before', (mine, theirs) => [theirs, mine]],
  ['between', (mine, theirs) => [mine, theirs, mine]],
])(
  "another process's append %s them is not passed over, though its signal was lost",
  async (_where, order) => {
    for (const by of order(store, postgresEventStore(database.pool))) await append(1, by);
    expect((await log.next(start)).events).toEqual(await readWholeLog(store, start));
  },
);

test('a batch that did not commit is given again', async () => {
  await append(1);
  await log.next(start);
  await append(1);
  expect((await log.next(start)).events).toEqual(await readWholeLog(store, start));
});

test('no more than about a page is held, and the rest is read', async () => {
  for (let count = 0; count < 3; count++) await append(3);
  const first = await log.next(start);
  expect([first.events.length, log.hasMore()]).toEqual([PAGE, true]);
  const second = await log.next(first.position);
  expect([...first.events, ...second.events]).toEqual(await readWholeLog(store, start));
  expect(log.hasMore()).toBe(false);
});
