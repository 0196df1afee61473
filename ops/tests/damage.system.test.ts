// One damaged stream harms no other, and what was done to it stays provable.

import { execFileSync, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { unzipSync } from 'fflate';
import { sql } from 'kysely';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { seal } from '#event-store/chain.ts';
import { accountIdOf } from '#event-store/streams.ts';
import { feedStepsOf } from '#projections/daily-work/feed-steps.ts';
import { rebuildViews } from '#projections/runner/rebuild.ts';
import { readMail } from '#workers/outbox/testing/mail-folder.ts';
import { backUp } from '../backup/back-up.ts';
import { ensureBuilt } from '../build/build.js';
import { startCommand } from '../testing/command.ts';
import { createKeyedDatabase } from '../testing/keyed-database.ts';
import { startProduct } from '../testing/product.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { foldedViews, outdateViews, storedViews, viewsRebuilt, whileRebuildWaits } from '../testing/views.ts';
import { resealing, tamper } from '../verify/testing/tamper.ts';
import { verifyLog } from '../verify/verify-log.ts';
import { VIEWS } from '../wiring/schema.ts';

beforeAll(ensureBuilt, 300_000);

const patiently = { timeout: 30_000 };
const MORNING = '2027-03-02T15:00:00.000Z';

/** A broker with a coordinator and two contracts, on a server that can be restarted. */
async function openOffice(clock?) {
  const database = await createKeyedDatabase();
  const start = () => startProduct({ env: { DATABASE_URL: database.url }, store: 'postgres', clock });
  const server = await start();
  const [agent, coordinator, stranger] = await Promise.all(
    ['agent', 'coordinator', 'stranger'].map((who) => server.user(who)),
  );
  await agent.patch('/sub-users', { subscription_users: [coordinator.email] });
  await agent.post('/brokerage', { name: 'Sample Realty' });
  const id = await agent.createContract({ address: '1 Damaged Rd', buyer_email: 'buyer@example.com' });
  await agent.editContract(id, { sale_price: 2 });
  const sound = await agent.createContract({ address: '2 Sound Rd', buyer_email: 'buyer@example.com' });
  const office = {
    server,
    agent,
    coordinator,
    stranger,
    id,
    sound,
    stream: `contract-${id}`,
    events: (stream = office.stream) => office.server.product.deps.store.readStream(stream),
    health: async () => (await office.server.anonymous.get('/health')).body,
    run: (command) => startCommand([command], office.server.env).finished,
    async restart() {
      await office.server.stop();
      office.server = await start();
      for (const who of ['agent', 'coordinator', 'stranger'])
        office[who] = await office.server.signIn(office[who].email);
    },
    async upgrade() {
      await whileRebuildWaits(database.db, async () => {
        await outdateViews(database.db);
        await office.restart();
      });
      await viewsRebuilt(database.db);
    },
    async faults() {
      const lines = [];
      await verifyLog(office.server.product.deps, { onFault: (line) => lines.push(line) });
      return lines;
    },
  };
  onTestFinished(async () => {
    await office.server.stop();
    await database.drop();
  });
  return office;
}

async function append(office, stream, event) {
  const last = (await office.events(stream)).at(-1);
  const envelope = {
    stream,
    commandId: randomUUID(),
    actor: { kind: 'system' },
    actingFor: null,
    recordedAt: MORNING,
  };
  await office.server.product.deps.store.append(seal([event], envelope, last));
}

const setType = (stream, from, to) =>
  `update events set type = '${to}' where stream = '${stream}' and type = '${from}'`;
const addresses = async (user) => (await user.get('/contracts')).body.Items.map(({ address }) => address);
const titles = async (user) => (await user.get('/set-aside')).body.Items.map(({ title }) => title);

test.each([
  ['an event of an unknown type', (office) => append(office, office.stream, { type: 'Unknown', data: {} })],
  [
    'a value that no view can store',
    (office) =>
      append(office, office.stream, { type: 'SalePriceCorrected', data: { salePriceCents: 'much' } }),
  ],
  [
    'a time zone that does not exist',
    (office) =>
      append(office, office.stream, { type: 'PropertyCorrected', data: { timeZone: 'Mars/Olympus' } }),
  ],
  [
    'the removal of all its events',
    ({ server, stream }) => tamper(server.db, `delete from events where stream = '${stream}'`),
  ],
  [
    'a first event that has lost its data',
    ({ server, stream }) =>
      tamper(server.db, `update events set data = '{}' where stream = '${stream}' and version = 1`),
  ],
])(
  'after %s, the contract is set aside by name and all else goes on',
  { timeout: 120_000 },
  async (_, damage) => {
    const office = await openOffice();
    await damage(office);
    await office.restart();

    async function expectAllElseToWork() {
      const { agent, coordinator, stranger, server, id, stream } = office;
      const address = `${randomUUID()} St`;
      await stranger.createContract({ address });
      expect(await addresses(stranger)).toContain(address);
      expect(await agent.get('/contract', { contract_id: id })).toMatchObject({
        status: 500,
        body: { error: expect.stringContaining('stored history cannot be read') },
      });
      for (const user of [agent, coordinator])
        await expect.poll(() => titles(user), patiently).toEqual(['The contract for 1 Damaged Rd']);
      expect(await titles(stranger)).toEqual([]);

      for (const path of [
        '/contracts/export',
        '/tasks/export',
        '/brokerage/contracts/export',
        '/brokerage/log/export',
      ]) {
        const rows = parse((await agent.get(path)).body, { bom: true });
        expect(rows.flat(), path).toContain('2 Sound Rd');
        expect(rows.at(-1)[0]).toBe(
          `The contract for 1 Damaged Rd cannot be read, and is not in this file (${stream}).`,
        );
      }
      const feed = await feedStepsOf(server.product.deps, 'buyer@example.com');
      expect(new Set(feed.map((step) => step.address))).toEqual(new Set(['2 Sound Rd']));
      expect((await agent.get('/reports/export')).body).toContain('1 Damaged Rd cannot be read');
      expect((await agent.get('/search', { q: 'Sound' })).body.Items).toHaveLength(1);
      const reply = await fetch(`${server.url}/api/account/export`, {
        headers: { authorization: agent.tokens.IdToken },
      });
      const zip = unzipSync(new Uint8Array(await reply.arrayBuffer()));
      expect(Buffer.from(zip['PROBLEMS.txt']).toString()).toContain('1 Damaged Rd');
      expect(Object.keys(zip).join()).toContain(`${office.sound}/history.json`);

      const health = await office.health();
      expect(health).toMatchObject({ status: 'degraded', set_aside: [{ kind: 'contract', count: 1 }] });
      expect(JSON.stringify(health)).not.toMatch(/Damaged|example\.com/);
    }

    await expectAllElseToWork();
    expect(office.server.log.join()).toContain(office.stream);
    expect(await office.server.product.remind(MORNING)).toMatchObject({ failed: 0 });
    const digests = (await readMail(office.server.mailFolder)).filter(({ text }) =>
      text.includes('2 Sound Rd'),
    );
    expect(digests).toHaveLength(3);

    expect(await office.run('rebuild')).toMatchObject({ exitCode: 0 });
    await expectAllElseToWork();
    expect(await addresses(office.agent)).toEqual(['2 Sound Rd']);
  },
);

test('a rebuild that meets the damage on a later page keeps none of the rows from before it', async () => {
  const office = await openOffice();
  const { deps } = office.server.product;
  await append(office, office.stream, { type: 'Unknown', data: {} });
  await deps.views.reach(await deps.store.head(), patiently.timeout);
  const store = { ...deps.store, replay: (upTo) => deps.store.replay(upTo, 1) };
  await rebuildViews({ db: deps.db, store, chooseViews: async () => VIEWS });
  const { stream_ends, ...others } = await storedViews(deps.db);
  expect(JSON.stringify(others)).not.toContain(office.id);
  expect(stream_ends).toContainEqual(expect.objectContaining({ hash: (await office.events()).at(-1).hash }));
});

test.each(['restart', 'rebuild'])(
  'its team is mailed, and once mended it comes back with a %s',
  { timeout: 120_000 },
  async (how) => {
    const office = await openOffice();
    await tamper(office.server.db, setType(office.stream, 'SalePriceCorrected', 'Unknown'));
    expect(await office.run('rebuild')).toMatchObject({
      exitCode: 0,
      stderr: expect.stringMatching(`Set aside ${office.stream}, .*version \\d+ \\(Unknown\\): `),
    });
    await office.server.product.jobs.find(({ name }) => name === 'set-aside').run();
    const told = async () =>
      (await readMail(office.server.mailFolder)).filter(
        ({ subject }) => subject === 'The contract for 1 Damaged Rd cannot be read',
      );
    await expect.poll(told, patiently).toHaveLength(2);

    await tamper(office.server.db, setType(office.stream, 'Unknown', 'SalePriceCorrected'));
    await (how === 'restart' ? office.restart() : office.run('rebuild'));
    await expect.poll(office.health, patiently).toMatchObject({ status: 'ok', set_aside: [] });
    const { db, store } = office.server.product.deps;
    expect(await storedViews(db)).toEqual(await foldedViews(db, store));
    expect(await office.faults()).toEqual([]);
  },
);

test('a reaction that fails sets only its stream aside, and runs when the stream comes back', async () => {
  const { server, agent, id, sound, health } = await openOffice();
  await sql
    .raw(`alter table mail_outbox add constraint broken check (details ->> 'contractId' <> '${id}')`)
    .execute(server.db);
  const terms = { closing_date: '2027-04-16', signed_on: '2027-03-01', reason: 'Lender', notify: true };
  for (const contract_id of [id, sound]) {
    const { version } = await agent.readContract(contract_id);
    expect((await agent.post('/contract/amendment', { contract_id, version, ...terms })).status).toBeLessThan(
      300,
    );
  }
  const queuedFor = async () =>
    (
      await sql`select from mail_outbox where kind = 'amendment' and recipient = 'buyer@example.com'`.execute(
        server.db,
      )
    ).rows;
  await expect.poll(queuedFor, patiently).toHaveLength(1);
  const job = server.product.jobs.find(({ name }) => name === 'set-aside');
  await job.run();
  expect((await health()).set_aside).toEqual([{ kind: 'contract', count: 1 }]);

  await sql`alter table mail_outbox drop constraint broken`.execute(server.db);
  await job.run();
  expect(await queuedFor()).toHaveLength(2);
  expect((await health()).set_aside).toEqual([]);
});

test.each(['account', 'brokerage', 'register', 'activity'])(
  'a damaged %s leaves its contracts open',
  { timeout: 120_000 },
  async (kind) => {
    const office = await openOffice();
    const { rows } = await sql`select stream from stream_ends where stream like ${`${kind}-%`}`.execute(
      office.server.db,
    );
    const stream =
      { account: `account-${accountIdOf(office.agent.email)}`, activity: `activity-${office.id}` }[kind] ??
      rows[0].stream;
    await append(office, stream, {
      type: kind === 'account' ? 'TeamMemberRemoved' : 'Unknown',
      data: kind === 'activity' ? {} : 7,
    });
    await tamper(office.server.db, `update events set data = 'null' where stream = '${stream}'`);
    await office.upgrade();

    const { agent, server } = office;
    await agent.editContract(office.sound, { sale_price: 3 });
    await agent.createContract({ address: '3 New Rd' });
    expect(await agent.readContract(office.id)).toMatchObject({ sale_price: 2 });
    expect((await agent.get('/search', { q: 'Rd' })).body.Items).toHaveLength(3);
    expect((await agent.get('/contracts/export')).body).toContain('3 New Rd');
    await expect
      .poll(async () => (await agent.get('/set-aside')).body.Items, patiently)
      .toMatchObject([{ stream }]);
    expect(await server.product.remind(MORNING)).toMatchObject({ failed: 0 });
    expect((await readMail(server.mailFolder)).filter(({ text }) => text.includes('2 Sound Rd'))).not.toEqual(
      [],
    );
  },
);

test.each([
  ['person', ['agent']],
  ['team', ['agent', 'coordinator']],
  ['brokerage', ['agent']],
])(
  "a %s's damaged templates are set aside, and the others can be used",
  { timeout: 120_000 },
  async (scope, told) => {
    const office = await openOffice();
    const template = { scope, template_id: 'closing-week', name: 'Ours', subject: 'Soon', body: 'Soon' };
    await office.agent.post('/template', template);
    const { rows } = await sql`select stream from stream_ends where stream like 'library-%'`.execute(
      office.server.db,
    );
    await append(office, rows[0].stream, {
      type: 'TemplateSaved',
      data: { template: { id: 'closing-week', body: 7 } },
    });
    await office.restart();

    for (const who of ['agent', 'coordinator', 'stranger'])
      await expect
        .poll(() => titles(office[who]), patiently)
        .toEqual(told.includes(who) ? [expect.stringContaining('library of templates')] : []);
    const { Items } = (await office.agent.get('/templates')).body;
    expect(Items.find(({ template_id }) => template_id === 'closing-week').scope).toBe('built-in');
    expect((await office.agent.post('/template', template)).status).toBe(500);
  },
);

const rewriteEnd = (events) => resealing(events, events.length, { salePriceCents: 9 });
const cutOffEnd = (events) => `delete from events where position >= ${Number(events.at(-1).position)}`;

test.each([
  ['rewritten', 'edit', rewriteEnd],
  ['rewritten', 'rebuild', rewriteEnd],
  ['cut off', 'edit', cutOffEnd],
  ['cut off', 'rebuild', cutOffEnd],
  ['cut off', 'upgrade', cutOffEnd],
])(
  'an end that was %s stays a fault after one %s, and after all that follows',
  { timeout: 120_000 },
  async (_, first, statementsFor) => {
    const office = await openOffice();
    const events = await office.events();
    await tamper(office.server.db, statementsFor(events));
    await (first === 'upgrade' ? office.upgrade() : office.restart());
    if (first === 'rebuild') expect(await office.run('rebuild')).toMatchObject({ exitCode: 0 });
    for (const sale_price of [3, 4]) await office.agent.editContract(office.id, { sale_price });
    expect(await office.run('rebuild')).toMatchObject({ exitCode: 0 });

    const fault = new RegExp(`version ${events.length} .* was rewritten with a fresh hash`);
    expect((await office.faults()).filter((line) => line.startsWith(office.stream))).toEqual([
      expect.stringMatching(fault),
    ]);
    expect(
      (await office.agent.get('/contract/history/check', { contract_id: office.id })).body,
    ).toMatchObject({
      intact: false,
      faults: [expect.stringMatching(fault)],
    });
  },
);

test('putting a rewritten event back settles the dispute', { timeout: 120_000 }, async () => {
  const office = await openOffice();
  const events = await office.events();
  for (const data of [{ salePriceCents: 9 }, events.at(-1).data]) {
    await tamper(office.server.db, resealing(events, events.length, data));
    await office.run('rebuild');
  }
  expect(await office.faults()).toEqual([]);
});

test('verify runs once a day, and its result is in the log and in health', async () => {
  let now = '2027-03-01T12:00:00.000Z';
  const { server, stream, health } = await openOffice(() => now);
  const job = server.product.jobs.find(({ name }) => name === 'daily-verify');
  async function runAt(time) {
    now = time;
    await job.run(new AbortController().signal);
    return health();
  }
  const first = { checked_at: '2027-03-01T13:00:00.000Z', faults: 0 };
  expect(await runAt(first.checked_at)).toMatchObject({ status: 'ok', verification: first });
  await tamper(server.db, setType(stream, 'SalePriceCorrected', 'Unknown'));
  expect(await runAt('2027-03-01T23:00:00.000Z')).toMatchObject({ verification: first });
  expect(await runAt('2027-03-02T00:01:00.000Z')).toMatchObject({
    status: 'degraded',
    verification: { faults: 1 },
    set_aside: [{ count: 1 }],
  });
  expect(server.log.join()).toMatch(
    new RegExp(`daily verify passed.*${stream}: version \\d+ .* was edited.*daily verify failed`, 's'),
  );
});

const backUpNow = ({ server }) =>
  backUp(server.product.deps, join(temporaryFolder(), 'office.tar.gz'), new AbortController().signal);

test.each(['restart', 'upgrade', 'rebuild', 'backup'])(
  'one %s tells the team of a removed contract that nobody asks for',
  { timeout: 120_000 },
  async (how) => {
    const office = await openOffice();
    await tamper(office.server.db, `delete from events where stream = '${office.stream}'`);
    await {
      restart: office.restart,
      upgrade: office.upgrade,
      rebuild: () => office.run('rebuild'),
      backup: () => backUpNow(office),
    }[how]();
    await expect.poll(() => titles(office.coordinator), patiently).toEqual(['The contract for 1 Damaged Rd']);
  },
);

test('health is degraded as soon as any check finds a fault, and until a verify is clean', {
  timeout: 120_000,
}, async () => {
  const office = await openOffice();
  const events = await office.events();
  const salt = (value) => `update events set salt = '${value}' where id = '${events[0].id}'`;
  for (const [damage, check, mend] of [
    [salt('x'), () => office.run('verify'), salt(events[0].salt)],
    [salt('x'), () => backUpNow(office), salt(events[0].salt)],
    [rewriteEnd(events), office.restart, resealing(events, events.length, events.at(-1).data)],
  ]) {
    await tamper(office.server.db, damage);
    await check();
    await expect
      .poll(office.health, patiently)
      .toMatchObject({ status: 'degraded', verification: { faults: 1 } });
    await tamper(office.server.db, mend);
    expect(await office.run('verify')).toMatchObject({ exitCode: 0 });
    expect(await office.health()).toMatchObject({ status: 'ok', verification: { faults: 0 } });
  }

  await tamper(office.server.db, rewriteEnd(events));
  await office.server.product.deps.store.append(
    seal(
      [{ type: 'SalePriceCorrected', data: { salePriceCents: 1 } }],
      events.at(-1),
      (await office.events()).at(-1),
    ),
  );
  await expect.poll(office.health, patiently).toMatchObject({ status: 'degraded' });
});

test('verify works for a database user who may write to no table', { timeout: 120_000 }, async () => {
  const { server } = await openOffice();
  const url = new URL(server.env.DATABASE_URL);
  url.username = url.password = `reader_${randomUUID().slice(0, 8)}`;
  await sql
    .raw(`create role ${url.username} login password '${url.password}' in role pg_read_all_data;
      grant create on schema public to ${url.username}`)
    .execute(server.db);
  const result = await startCommand(['verify'], { ...server.env, DATABASE_URL: url.href }).finished;
  await sql.raw(`drop owned by ${url.username}; drop role ${url.username}`).execute(server.db);
  expect(result).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('Health will not show') });
});

test.skipIf(spawnSync('psql', ['--version']).error)(
  "the manual's lines mend what they can, and make nothing worse",
  { timeout: 120_000 },
  async () => {
    const office = await openOffice();
    const remove =
      (versions) =>
      ([{ stream }]) =>
        `delete from events where stream = '${stream}' and version in (${versions})`;
    const DAMAGE = {
      start: remove(1),
      middle: remove(2),
      whole: remove([1, 2, 3]),
      edited: ([, { id }]) => `update events set type = 'Unknown' where id = '${id}'`,
      rehashed: rewriteEnd,
      rehashedAndChanged: rewriteEnd,
      cutAndChanged: remove(3),
      end: remove([2, 3]),
    };
    const ids = {};
    for (const kind in DAMAGE)
      ids[kind] = await office.stranger.createContract({ address: `1 "${kind}" \\ Rd` });
    for (const sale_price of [2, 3])
      for (const id of Object.values(ids)) await office.stranger.editContract(id, { sale_price });
    const { path } = await backUpNow(office);
    await office.stranger.editContract(ids.middle, { sale_price: 4 });
    const eventsOf = (kind) => office.events(`contract-${ids[kind]}`);
    const expected = {};
    for (const kind in DAMAGE) {
      expected[kind] = await eventsOf(kind);
      await tamper(office.server.db, DAMAGE[kind](expected[kind]));
    }
    await office.restart();
    const beyondMending = ['rehashedAndChanged', 'cutAndChanged'];
    for (const kind of beyondMending) {
      await office.stranger.editContract(ids[kind], { sale_price: 5 });
      expected[kind] = await eventsOf(kind);
    }
    await office.run('rebuild');
    const lasting = (await office.faults()).filter((line) =>
      beyondMending.some((kind) => line.includes(ids[kind])),
    );
    expect(lasting).toEqual(Array(2).fill(expect.stringContaining('or took the place of a removed event')));

    execFileSync('sh', [join(import.meta.dirname, '../../docs/mend-events.sh')], {
      env: { PATH: process.env.PATH, BACKUP: path, DATABASE_URL: office.server.env.DATABASE_URL },
    });
    await office.run('rebuild');
    await office.restart();

    for (const kind in DAMAGE) expect(await eventsOf(kind), kind).toEqual(expected[kind]);
    await expect.poll(office.faults, patiently).toEqual(lasting);
    expect(await addresses(office.stranger)).toHaveLength(Object.keys(DAMAGE).length);
    await expect(sql`delete from events`.execute(office.server.db)).rejects.toThrow('cannot be changed');
  },
);
