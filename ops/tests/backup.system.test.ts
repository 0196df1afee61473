import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { sql } from 'kysely';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { readWholeLog } from '#event-store/testing/events.ts';
import { queueMail } from '#workers/outbox/outbox.ts';
import { readMail, waitForMail } from '#workers/outbox/testing/mail-folder.ts';
import { ensureBuilt } from '../build/build.js';
import { useLocalPostgres } from '../local-postgres/local-postgres.ts';
import { apiClient } from '../testing/client.ts';
import { startCommand } from '../testing/command.ts';
import { createTestDatabase } from '../testing/database.ts';
import { eventStoreUrlFor } from '../testing/event-log.ts';
import { calendarIn, ENDED_FEED, eventsAt, linkIn, statusesAt } from '../testing/links.ts';
import { startProduct } from '../testing/product.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { foldedViews, storedViews } from '../testing/views.ts';
import { startWriters } from '../testing/writers.ts';

beforeAll(ensureBuilt, 300_000);

const MORNING = '2027-03-02T15:00:00.000Z';
const run = (args, env) => startCommand(args, { DATA_DIR: temporaryFolder(), ...env }).finished;
const newFile = () => join(temporaryFolder(), 'office.tar.gz');

async function onPostgres() {
  const database = await createTestDatabase();
  onTestFinished(database.drop);
  return { DATABASE_URL: database.url };
}

async function onEventStoreDb() {
  const { DATABASE_URL } = await onPostgres();
  return { DATABASE_URL, EVENTSTORE_URL: await eventStoreUrlFor(DATABASE_URL, 'eventstoredb') };
}

/** The embedded package's Postgres, which is seldom the version that is installed. */
async function onEmbeddedPostgres() {
  const { url, release } = await useLocalPostgres(temporaryFolder(), () => {}, []);
  onTestFinished(release);
  return { DATABASE_URL: url };
}

async function serve(env) {
  const app = await startProduct({ env, store: 'postgres' });
  onTestFinished(app.stop);
  return app;
}

const logOf = async (app) =>
  (await readWholeLog(app.product.deps.store)).map(({ position: _, ...event }) => event);

const MOVES = [
  ['Postgres to EventStoreDB', onPostgres, onEventStoreDb],
  ['EventStoreDB to Postgres', onEventStoreDb, onPostgres],
  ['one Postgres to another', onPostgres, onEmbeddedPostgres],
];

test.each(MOVES)('an office moves whole from %s', { timeout: 120_000 }, async (_, from, to) => {
  const [oldStores, newStores, file] = [await from(), await to(), newFile()];
  const old = await serve(oldStores);
  const agent = await old.user('agent');
  const id = await agent.createContract({ buyer_email: 'buyer@example.com', address: '1 Ünïcode 🏠 "Rd"' });
  expect(await old.product.remind(MORNING)).toMatchObject({ sent: 2 });
  await queueMail(old.db, { key: 'waiting', kind: 'not-yet-sent', to: agent.email, details: {} });

  const writers = startWriters([agent, agent]);
  await expect.poll(writers.writes, { timeout: 20_000 }).toBeGreaterThan(6);
  const before = await logOf(old);
  expect(await run(['backup', file], oldStores)).toMatchObject({ exitCode: 0 });
  await writers.stop();
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(gunzipSync(readFileSync(file)).toString()).not.toMatch(/"position"|tables\/(view_|contract_summ)/);

  const restored = await run(['restore', '--moving', file], newStores);
  expect(restored).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/People who were removed/) });

  const moved = await serve(newStores);
  const log = await logOf(moved);
  expect(log.length).toBeGreaterThanOrEqual(before.length);
  expect(log).toEqual((await logOf(old)).slice(0, log.length));
  expect((await apiClient(moved.url, agent.tokens.IdToken).get('/contracts')).status).toBe(401);
  const again = await moved.signIn(agent.email);
  expect(await again.readContract(id)).toEqual(await agent.readContract(id));

  await moved.product.remind(MORNING);
  expect(await readMail(moved.mailFolder)).toEqual([]);
  const { rows } = await sql`select outcome, finished from mail_outbox where key = 'waiting'`.execute(
    moved.db,
  );
  expect(rows).toEqual([{ outcome: 'dropped', finished: true }]);

  await again.editContract(id, { closing_date: '2027-04-16' });
  const live = await storedViews(moved.db);
  expect(live).toEqual(await foldedViews(moved.db, moved.product.deps.store));
  expect(await run(['rebuild'], newStores)).toMatchObject({ exitCode: 0 });
  expect(await storedViews(moved.db)).toEqual(live);
});

test('a restore keeps to-dos, notes and appointments, and tells the team of an invitation that it did not send', {
  timeout: 120_000,
}, async () => {
  const [oldStores, newStores, file] = [await onPostgres(), await onPostgres(), newFile()];
  const clock = () => MORNING;
  // With no mailer, the invitation is still waiting when the backup is made.
  const old = await startProduct({ env: oldStores, store: 'postgres', clock, only: 'api' });
  onTestFinished(old.stop);
  old.product.startProjector();
  const agent = await old.user('agent');
  const contract_id = await agent.createContract({ buyer_email: 'buyer@example.com' });
  const { person_id } = (await agent.readContract(contract_id)).people[0];
  await agent.post('/contract/todo', { contract_id, title: 'Buy a gift' });
  await agent.post('/contract/note', { contract_id, text: 'Called the lender' });
  const booking = { title: 'Inspection', date: '2027-06-01', time: '10:00', minutes: 60 };
  await agent.post('/contract/appointment', { contract_id, ...booking, person_ids: [person_id] });
  await old.product.deps.views.reach(await old.product.deps.store.head(), 20_000);
  expect(await run(['backup', file], oldStores)).toMatchObject({ exitCode: 0 });
  expect(await run(['restore', file], newStores)).toMatchObject({ exitCode: 0 });

  const restored = await startProduct({ env: newStores, store: 'postgres', clock });
  onTestFinished(restored.stop);
  const again = await restored.signIn(agent.email);
  const read = async (path) => (await again.get(path, { contract_id })).body.Items;
  expect(await read('/contract/todos')).toMatchObject([{ title: 'Buy a gift' }]);
  expect(await read('/contract/notes')).toMatchObject([{ text: 'Called the lender' }]);
  await expect
    .poll(() => read('/contract/appointments'), { timeout: 10_000 })
    .toMatchObject([{ ...booking, undelivered: [{ reason: expect.stringContaining('backup') }] }]);
  expect((await readMail(restored.mailFolder)).filter(({ calendar }) => calendar)).toEqual([]);
});

test('a restore ends links and feeds and mails new links once, and a move keeps them', {
  timeout: 120_000,
}, async () => {
  const [oldStores, file] = [await onPostgres(), newFile()];
  const clock = () => MORNING;
  const old = await startProduct({ env: oldStores, store: 'postgres', clock });
  onTestFinished(old.stop);
  const agent = await old.user('agent');
  async function linked(buyer_email) {
    const contract_id = await agent.createContract({ buyer_email });
    const { person_id } = (await agent.readContract(contract_id)).people[0];
    return { contract_id, ...(await agent.post('/contract/links', { contract_id, person_id })).body };
  }
  const [open, over] = [await linked('open@example.com'), await linked('over@example.com')];
  await agent.post('/contract/cancel', {
    contract_id: over.contract_id,
    reason: 'title',
    earnest_money: 'buyer',
  });
  const feeds = [await calendarIn(open.url), (await agent.get('/calendar')).body.url];
  const { key } = (await agent.post('/api-keys', { name: 'CRM', scope: 'read' })).body;
  // A check that a worker holds at the moment of the backup.
  await sql`insert into link_checks (stream, leased_until)
    values (${`contract-${open.contract_id}`}, now() + interval '1 hour')`.execute(old.db);
  expect(await run(['backup', file], oldStores)).toMatchObject({ exitCode: 0 });

  async function restored(...flags) {
    const env = await onPostgres();
    expect(await run(['restore', ...flags, file], env)).toMatchObject({ exitCode: 0 });
    const api = await startProduct({ env, store: 'postgres', clock, only: 'api' });
    onTestFinished(api.stop);
    const there = (url) => api.url + new URL(url).pathname;
    const statuses = await statusesAt(there(open.url), there(over.url));
    const { status: byKey } = await apiClient(api.url, key).get('/contracts');
    return {
      env,
      there,
      statuses,
      byKey,
      events: await Promise.all(feeds.map((url) => eventsAt(there(url)))),
    };
  }
  expect(await restored('--moving')).toMatchObject({
    statuses: [200, 200],
    byKey: 200,
    events: await Promise.all(feeds.map(eventsAt)),
  });
  const { env, there, ...ended } = await restored();
  expect(ended).toEqual({ statuses: [404, 404], byKey: 401, events: [ENDED_FEED, ENDED_FEED] });

  const worker = await startProduct({ env, store: 'postgres', clock });
  onTestFinished(worker.stop);
  const mail = await waitForMail(worker.mailFolder, 'open@example.com', { subject: /new link/ });
  expect(await statusesAt(linkIn(mail), there(open.url), there(over.url))).toEqual([200, 404, 404]);
  await expect.poll(async () => (await sql`select from link_checks`.execute(worker.db)).rows).toEqual([]);
  await waitForMail(worker.mailFolder, agent.email, { subject: /key has stopped/ });
  const { rows } =
    await sql`select recipient from mail_outbox where kind <> 'api-key-made' order by 1`.execute(worker.db);
  expect(rows).toEqual([{ recipient: agent.email }, { recipient: 'open@example.com' }]);
});

describe('with a backup of one user', () => {
  let backup: Buffer;
  const copy = (bytes = backup) => {
    const file = newFile();
    writeFileSync(file, bytes);
    return file;
  };

  test('backup replaces an earlier backup, and no other file', async () => {
    const [stores, file] = [await onPostgres(), newFile()];
    expect((await run(['backup', file], stores)).stdout).toMatch(/0 events.*The log is empty/s);
    await (await (await serve(stores)).user('agent')).createContract();
    expect((await run(['backup', file], stores)).stdout).toContain('2 events');

    const whole = readFileSync(file);
    expect(await run(['backup', file], await onPostgres())).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('was not replaced. The log is empty'),
    });
    expect(readFileSync(file)).toEqual(whole);
    expect(readdirSync(join(file, '..'))).toEqual(['office.tar.gz']);
    backup = readFileSync(file);

    const precious = copy(Buffer.from('SMTP_URL=…'));
    expect(await run(['backup', precious], stores)).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('is not a backup'),
    });
    expect(readFileSync(precious, 'utf8')).toBe('SMTP_URL=…');
    expect((await run(['backup', join(file, '../absent/x')], stores)).stderr).toMatch(
      /^\S+ cannot be written .*\n$/,
    );
  });

  test.each([
    ['is missing', newFile, 'cannot be read'],
    ['is something else', () => copy(Buffer.from('address,price')), 'is not a Closing Countdown backup'],
    ['lacks its last byte', () => copy(backup.subarray(0, -1)), 'damaged'],
    [
      'has one bit changed',
      () => copy(backup.map((byte, at) => byte ^ Number(at === backup.length - 400))),
      'damaged',
    ],
  ])('restore writes nothing from a file that %s', async (_, file, complaint) => {
    const DATA_DIR = join(temporaryFolder(), 'new');
    const { exitCode, stderr } = await run(['restore', file()], { DATA_DIR });
    expect([exitCode, existsSync(DATA_DIR)]).toEqual([1, false]);
    expect(stderr).toMatch(new RegExp(`^Checking .*\\n.*${complaint}.*\\n$`));
  });

  test.each([
    ['the private Postgres', async () => ({})],
    ['DATABASE_URL', onPostgres],
  ])('on %s, restore waits for the server to stop, and then finds it empty', async (_, stores) => {
    const env = { DATA_DIR: temporaryFolder(), ...(await stores()) };
    const server = startCommand(['serve', '--only', 'worker'], env);
    await server.prints(/is running/);
    expect((await run(['restore', copy()], env)).stderr).toContain('Stop it, then restore');
    server.signal('SIGTERM');
    await server.finished;
    expect((await run(['restore', copy()], env)).stdout).toContain('Restored 2 events');
    expect((await run(['restore', copy()], env)).stderr).toContain('needs empty stores');
  });
});
