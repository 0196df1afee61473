import { sql } from 'kysely';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { rebuildViews } from '#projections/runner/rebuild.ts';
import { readMail } from '#workers/outbox/testing/mail-folder.ts';
import { ensureBuilt } from '../build/build.js';
import { startCommand } from '../testing/command.ts';
import { startProduct } from '../testing/product.ts';
import { foldedViews, storedViews, viewsRebuilt } from '../testing/views.ts';
import { startWriters } from '../testing/writers.ts';
import { VIEWS } from '../wiring/schema.ts';

let app, agent, store;

beforeAll(async () => {
  await ensureBuilt();
  app = await startProduct();
  store = app.product.deps.store;
  agent = await app.user('agent');
  for (let n = 0; n < 10; n++) await agent.createContract({ buyer_email: `buyer-${n}@example.com` });
}, 300_000);
afterAll(() => app.stop());

const rebuild = (...args) => startCommand(['rebuild', ...args], app.env).finished;
const query = async (text) => (await sql.raw(text).execute(app.db)).rows;

/** Reads one agent's list and tasks over and over. Stopping gives every different answer. */
function startReader() {
  const answers = new Set();
  let reading = true;
  const finished = (async () => {
    while (reading) {
      const [contracts, tasks] = [await agent.get('/contracts'), await agent.get('/tasks', { limit: 1000 })];
      answers.add(`${contracts.body.Items?.length} contracts, ${tasks.body.Items?.length} tasks`);
    }
  })();
  return async () => {
    reading = false;
    await finished;
    return [...answers];
  };
}

async function expectViewsRight() {
  await app.product.deps.views.reach(await store.head(), 20_000);
  expect(await storedViews(app.db)).toEqual(await foldedViews(app.db, store));
}

test('twice in a row, under writers, rebuilt views equal live ones; readers see no gap, and no mail goes', async () => {
  const writer = await app.user('writer');
  const stopReader = startReader();
  for (let round = 0; round < 2; round++) {
    const writers = startWriters([writer, writer, writer, writer]);
    const { exitCode, stderr } = await rebuild();
    await writers.stop();
    expect([exitCode, writers.writes() > 4]).toEqual([0, true]);
    expect(stderr).toMatch(/Rebuilding \[#+\] 100%/);
    await expectViewsRight();
  }
  expect(await stopReader()).toEqual(['10 contracts, 120 tasks']);

  const live = await storedViews(app.db);
  await rebuild();
  expect(await storedViews(app.db)).toEqual(live);
  expect([await query('select from mail_outbox'), await readMail(app.mailFolder)]).toEqual([[], []]);
});

test('what is written while the copies are being filled is in them', async () => {
  const writer = await app.user('writer');
  let reads = 0;
  async function* replay(...args) {
    yield* store.replay(...args);
    await writer.createContract();
  }
  async function readAll(...args) {
    const page = await store.readAll(...args);
    // The second read is under the lock that holds the projector back.
    if (++reads === 1) await writer.createContract();
    return page;
  }
  await rebuildViews({ db: app.db, store: { ...store, replay, readAll }, chooseViews: async () => VIEWS });
  expect(reads).toBeGreaterThanOrEqual(2);
  await expectViewsRight();
});

test('a rebuild that fails changes nothing, and two at once then take turns', async () => {
  async function* replay(...args) {
    yield* store.replay(...args);
    throw new Error('The log went away.');
  }
  const failing = { ...store, replay };
  const options = { db: app.db, store, chooseViews: async () => VIEWS };
  await expect(rebuildViews({ ...options, store: failing })).rejects.toThrow('went away');
  await expectViewsRight();
  await Promise.all([rebuildViews(options), rebuildViews(options)]);
  await expectViewsRight();
});

test('one view can be rebuilt alone, and an unknown name is answered with the known ones', async () => {
  await query(`delete from open_tasks; update contract_summaries set city = 'Wrong'`);
  expect((await rebuild('open_tasks')).stdout).toBe('Rebuilt open_tasks.\n');
  expect((await agent.get('/tasks', { limit: 1000 })).body.Items).toHaveLength(120);
  expect(await query('select distinct city from contract_summaries')).toEqual([{ city: 'Wrong' }]);
  expect(await rebuild('tasks')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('open_tasks'),
  });
  await rebuild('contract_summaries');
});

test('a view of an earlier version, or one that is gone, is built after the start', async () => {
  await query(`update view_versions set version = version - 1 where name = 'open_tasks';
    alter table open_tasks drop title; drop table contract_people`);
  const second = await startProduct({ env: { DATABASE_URL: app.settings.databaseUrl } });
  onTestFinished(second.stop);
  await viewsRebuilt(app.db);
  await expectViewsRight();
});
