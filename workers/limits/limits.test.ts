import { afterAll, beforeAll, expect, test } from 'vitest';
import { networkOf } from '#command-api/http/network.ts';
import { createTestDatabase } from '#ops/testing/database.ts';
import {
  checkLimits,
  consume,
  DAY_MS,
  HOUR_MS,
  LimitReached,
  limitsCleanUp,
  limitsMigrations,
  MINUTE_MS,
  resetLimit,
} from './limits.ts';

const at = (ms) => new Date(Date.parse('2027-03-01T12:00:00Z') + ms).toISOString();
let keys = 0;
const limitOf = (max, windowMs = HOUR_MS) => ({ key: ['test', `${++keys}\0`], max, windowMs });

let database;
beforeAll(async () => {
  database = await createTestDatabase(limitsMigrations);
});
afterAll(() => database.drop());

const allowed = (limits, ms = 0) =>
  consume(database.db, limits, at(ms)).then(
    () => true,
    (error) => (error instanceof LimitReached ? false : Promise.reject(error)),
  );

test('of many uses at once, in any order of limits, exactly the allowed number pass', async () => {
  const limits = [limitOf(7), limitOf(30)];
  const uses = Array.from({ length: 40 }, (_, n) => allowed(n % 2 ? limits : limits.toReversed()));
  expect((await Promise.all(uses)).filter(Boolean)).toHaveLength(7);
});

test('a window opens with its first use, and later uses do not prolong it', async () => {
  const limit = limitOf(2);
  const answers = [];
  for (const minute of [0, 30, 59, 60, 61, 119]) answers.push(await allowed([limit], minute * MINUTE_MS));
  expect(answers).toEqual([true, true, false, true, true, false]);
});

test('a refused use counts against no limit', async () => {
  const [own, shared] = [limitOf(1), limitOf(2)];
  expect([await allowed([own, shared]), await allowed([own, shared])]).toEqual([true, false]);
  expect([await allowed([shared]), await allowed([shared])]).toEqual([true, false]);
});

test('a use is undone with the transaction that it joined', async () => {
  const limit = limitOf(1);
  const failing = database.db.transaction().execute(async (tx) => {
    await consume(tx, [limit], at(0));
    throw new Error('Failed later');
  });
  await expect(failing).rejects.toThrow('Failed later');
  expect(await allowed([limit])).toBe(true);
});

test('asking for room counts nothing, and a refusal gives the longest wait', async () => {
  const limits = [limitOf(1), limitOf(1, DAY_MS)];
  await checkLimits(database.db, limits, at(0));
  expect(await allowed(limits)).toBe(true);
  await expect(checkLimits(database.db, limits, at(MINUTE_MS))).rejects.toMatchObject({
    message: 'Too many attempts. Please try again in 24 hours.',
    retryAfterSeconds: 86_340,
  });
  await resetLimit(database.db, limits[1]);
  await expect(checkLimits(database.db, limits, at(HOUR_MS - 1))).rejects.toThrow('in a minute.');
});

test('the clean-up keeps only open windows', async () => {
  const open = limitOf(1);
  await allowed([open], 2 * DAY_MS);
  await allowed([limitOf(1)]);
  await limitsCleanUp({ db: database.db, clock: () => at(2 * DAY_MS) }).run();
  expect((await database.pool.query('select from limit_counters')).rowCount).toBe(1);
  expect(await allowed([open], 2 * DAY_MS)).toBe(false);
});

test.each([
  ['192.0.2.1', '192.0.2.1'],
  ['::ffff:192.0.2.1', '192.0.2.1'],
  ['2001:db8:0:1:a:b:c:d', '2001:db8:0:1::/64'],
  ['2001:0DB8::1:0:0:0:9', '2001:db8:0:1::/64'],
  ['2001:db8::', '2001:db8:0:0::/64'],
  ['fe80::1%eth0', 'fe80:0:0:0::/64'],
  ['::1', '0:0:0:0::/64'],
  // Some proxies add the caller's port, which is new for each connection.
  ['192.0.2.1:50123', '192.0.2.1'],
  ['[2001:db8::1]:50123', '2001:db8:0:0::/64'],
])('%s counts as %s', (ip, network) => expect(networkOf(ip)).toBe(network));

test.each([
  [1, 'a minute'],
  [90, '90 minutes'],
  [48 * 60, '48 hours'],
  [7 * 24 * 60, '7 days'],
])('a wait of %i minutes is told as %s', (minutes, words) => {
  expect(new LimitReached(minutes * 60_000).message).toBe(`Too many attempts. Please try again in ${words}.`);
});
