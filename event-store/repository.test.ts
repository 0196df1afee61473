import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { accept, refuse } from '#domain/decision.ts';
import { createTestDatabase } from '#ops/testing/database.ts';
import { keyedCommandId } from './command-id.ts';
import { eventLogMigrations } from './postgres/migrations.ts';
import { postgresEventStore } from './postgres/postgres-event-store.ts';
import { createRepository, UnreadableStream } from './repository.ts';
import { sealed } from './testing/events.ts';

const counter = { category: 'counter', initial: 0, evolve: (_count, { data }) => data.to };
const actor = { kind: 'system' };
const raise = { actor, decide: (count) => accept({ type: 'Raised', data: { to: count + 1 } }) };

let database;
// Two processes, each with a cache of its own.
let here;
let there;
beforeAll(async () => {
  database = await createTestDatabase(eventLogMigrations);
  [here, there] = [0, 1].map(() =>
    createRepository(postgresEventStore(database.pool), counter, () => new Date().toISOString()),
  );
});
afterAll(() => database.drop());

test('commands that race on one stream are each decided on the state that they are appended to', async () => {
  const id = randomUUID();
  await Promise.all(Array.from({ length: 32 }, (_, index) => (index % 2 ? here : there).execute(id, raise)));
  expect(await here.load(id)).toBe(32);
});

test('neither a refusal nor "nothing to do" rests on a stale cache', async () => {
  const id = randomUUID();
  await here.execute(id, raise);
  await there.execute(id, raise);
  const raiseFrom = (start, otherwise) => ({
    actor,
    decide: (count) => (count === start ? raise.decide(count) : otherwise),
  });
  expect(await here.execute(id, raiseFrom(2, refuse('invalid', 'No')))).toMatchObject({ ok: true, state: 3 });
  expect(await there.execute(id, raiseFrom(3, accept()))).toMatchObject({ ok: true, state: 4 });
});

test('a repeated key gives the first result in any process, and a reused one is refused', async () => {
  const id = randomUUID();
  const keyed = (request) => ({ ...raise, id: keyedCommandId('a@example.com', 'key', request) });
  const results = await Promise.all([here.execute(id, keyed(1)), there.execute(id, keyed(1))]);
  await here.execute(id, raise);
  results.push(await there.execute(id, keyed(1)));
  expect(results.map(({ version }) => version)).toEqual([1, 1, 1]);
  expect(await there.execute(id, keyed(2))).toMatchObject({ ok: false, refusal: { reason: 'conflict' } });
  expect(await there.load(id)).toBe(2);
});

test("one person's key is not another's", async () => {
  const id = randomUUID();
  for (const email of ['a@example.com', 'b@example.com'])
    await here.execute(id, { ...raise, id: keyedCommandId(email, 'key', 1) });
  expect(await here.load(id)).toBe(2);
});

test('a stream that cannot be folded is reported as such, and not as an outage', async () => {
  const store = postgresEventStore(database.pool);
  const id = randomUUID();
  await store.append(sealed(`contract-${id}`, [{}]));
  await expect(createRepository(store, contractAggregate, () => '').load(id)).rejects.toThrow(
    UnreadableStream,
  );
});

test('a stream that is read and folded in pieces has every event once, in order', async () => {
  const list = { category: 'list', initial: [], evolve: (all, { data }) => [...all, data.to] };
  const open = () =>
    createRepository(postgresEventStore(database.pool), list, () => new Date().toISOString());
  const numbers = Array.from({ length: 1001 }, (_, index) => index);
  const events = numbers.map((to) => ({ type: 'Added', data: { to } }));
  const id = randomUUID();
  await open().execute(id, { actor, decide: () => accept(...events) });
  expect(await open().load(id)).toEqual(numbers);
});
