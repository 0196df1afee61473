import { createHash } from 'node:crypto';
import canonicalize from 'canonicalize';
import { sql } from 'kysely';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { dailySealJob } from '#workers/audit/seals/daily-job.ts';
import { sealHash } from '#workers/audit/seals/seal-hash.ts';
import { sealLetter } from '#workers/audit/seals/seal-letter.ts';
import { withSignature } from '#workers/history/signed-file.ts';
import { loadExportKey } from '#workers/history/signing-key.ts';
import { consume } from '#workers/limits/limits.ts';
import { readMail, waitForMail } from '#workers/outbox/testing/mail-folder.ts';
import { startProduct } from '../testing/product.ts';
import {
  briefly,
  dropSeal,
  eventsIn,
  forgeContract,
  openOffice,
  replaceKey,
  rewrite,
  runDailySeals,
  sealNow,
  verifySeal,
  viewsCaughtUp,
} from '../verify/seal/testing/sealed-office.ts';

const DAY_MS = 86_400_000;
let server;
let aheadMs;

beforeEach(async () => {
  aheadMs = Date.parse('2027-03-10T17:00:00Z') - Date.now();
  server = await startProduct({
    clock: () => new Date(Date.now() + aheadMs).toISOString(),
    store: 'postgres',
  });
});
afterEach(() => server.stop());

const sealMail = (to, count = 1) => waitForMail(server.mailFolder, to, { subject: /^Seal/, count });

/** Runs the job, and gives who has had a seal by mail so far. */
async function sealAndMail() {
  await runDailySeals(server);
  await viewsCaughtUp(server);
  await expect
    .poll(async () => (await sql`select from mail_outbox where not finished`.execute(server.db)).rows)
    .toEqual([]);
  return (await readMail(server.mailFolder))
    .filter(({ subject }) => /^Seal/.test(subject))
    .map(({ to }) => to);
}

test("a seal says where each of the brokerage's streams ends, and is chained to the one before", async () => {
  const { broker, brokerage_id, ids } = await openOffice(server);
  await openOffice(server, ['7 Elsewhere St']);
  const reply = await broker.post('/brokerage/seal');
  expect(reply.headers.get('content-disposition')).toBe('attachment; filename="seal-1-2027-03-10.json"');

  async function endOf(stream) {
    const { version, hash } = (await eventsIn(server, stream)).at(-1);
    return { version, hash };
  }
  const entryOf = async (id, file_number, street) => ({
    contract_id: id,
    file_number,
    address: `${street}, Phoenix, AZ 85018`,
    events: await endOf(`contract-${id}`),
    activity: await endOf(`activity-${id}`),
  });
  const { hash, timestamp, signature: _, ...covered } = reply.body;
  expect(covered).toEqual({
    format: 'closing-countdown-seal',
    format_version: 1,
    subject: { kind: 'brokerage', id: brokerage_id, name: 'Sample Realty' },
    number: 1,
    sealed_at: expect.stringMatching(/^2027-03-10T16:59:/),
    previous: null,
    signer: (await server.anonymous.get('/signing-key')).body,
    faults: [],
    streams: {
      [`brokerage-${brokerage_id}`]: await endOf(`brokerage-${brokerage_id}`),
      [`register-${brokerage_id}`]: await endOf(`register-${brokerage_id}`),
    },
    contracts: [
      await entryOf(ids[0], '2027-0001', '1 Touched St'),
      await entryOf(ids[1], '2027-0002', '2 Spared St'),
    ],
  });
  expect([hash, timestamp]).toEqual([createHash('sha256').update(canonicalize(covered)).digest('hex'), null]);

  const second = await sealNow(broker);
  expect(second).toMatchObject({ number: 2, previous: hash });
  const page = (await broker.get('/brokerage/seals', { limit: 1 })).body;
  expect(page.Items).toMatchObject([
    { number: 2, hash: second.hash, by: broker.email, contracts: 2, kept: true },
  ]);
  expect((await broker.get('/brokerage/seals', { cursor: page.next })).body).toMatchObject({
    Items: [{ number: 1 }],
    next: null,
  });
  expect((await broker.get('/brokerage/seal', { number: 1 })).body).toEqual(reply.body);
});

test('sealing reads the last event of each stream and what is new, however long the histories are', async () => {
  const { broker, agent, ids } = await openOffice(server);
  for (let price = 1; price <= 60; price++) await agent.editContract(ids[0], { sale_price: price * 1000 });
  const { store } = server.product.deps;
  const [readStream, readAll, replay] = ['readStream', 'readAll', 'replay'].map((name) =>
    vi.spyOn(store, name),
  );

  async function eventsReadBySealing() {
    await viewsCaughtUp(server);
    for (const spy of [readStream, readAll, replay]) spy.mockClear();
    await sealNow(broker);
    expect(replay).not.toHaveBeenCalled();
    const read = [...readStream.mock.settledResults, ...readAll.mock.settledResults].flatMap(
      ({ value }) => value?.events ?? value ?? [],
    );
    return read.filter(({ stream }) => /^(contract|activity)-/.test(stream)).length;
  }

  expect(await eventsReadBySealing()).toBe(4);
  expect(await eventsReadBySealing()).toBe(4);
  for (const sale_price of [1, 2, 3]) await agent.editContract(ids[1], { sale_price });
  expect(await eventsReadBySealing()).toBe(4 + 3);
});

test('seals that are made together, amid saves, form one chain and all pass', async () => {
  const { broker, agent, ids } = await openOffice(server);
  let isSealing = true;
  const saving = ids.map(async (id) => {
    for (let price = 1; isSealing; price++) await agent.editContract(id, { sale_price: price });
  });
  const seals = await Promise.all([1, 2, 3].map(() => sealNow(broker))).finally(() => {
    isSealing = false;
  });
  await Promise.all(saving);
  expect(seals.map(({ number }) => number).sort()).toEqual([1, 2, 3]);
  for (const seal of seals) expect(await verifySeal(server, seal)).toEqual([]);
});

test('a brokerage gets 50 seals a day and 60 checks an hour, and its daily seal besides', async () => {
  const { broker, brokerage_id } = await openOffice(server);
  const use = (name, windowMs) =>
    consume(server.db, [{ key: [name, brokerage_id], max: 100, windowMs }], server.product.deps.clock());
  for (let used = 0; used < 49; used++) await use('seal', DAY_MS);
  const seal = await sealNow(broker);
  expect((await broker.post('/brokerage/seal')).status).toBe(429);
  for (let used = 0; used < 60; used++) expect((await dropSeal(server, broker, seal)).status).toBe(200);
  expect((await dropSeal(server, broker, seal)).status).toBe(429);
  expect(await sealAndMail()).toEqual([broker.email]);
});

test('a repeated request gives the same seal', async () => {
  const { broker } = await openOffice(server);
  const ask = async () =>
    (await broker.post('/brokerage/seal', undefined, { 'idempotency-key': 'once' })).body;
  const first = await ask();
  expect(await ask()).toEqual(first);
  expect((await broker.get('/brokerage/seals')).body.Items).toHaveLength(1);
});

test('each day, each broker and nobody else is mailed one seal', async () => {
  const { broker, brokerage_id } = await openOffice(server);
  await (await server.user('founder')).post('/brokerage', { name: 'No Files Realty' });
  const partner = await server.user('partner');
  await broker.post('/brokerage/invite', { email: partner.email, role: 'broker' });
  await partner.post('/brokerage/join', { brokerage_id });
  await sealNow(broker);

  await Promise.all([runDailySeals(server), runDailySeals(server)]);
  expect((await sealAndMail()).sort()).toEqual([broker.email, partner.email]);
  const mail = await sealMail(broker.email);
  expect(mail.subject).toBe('Seal 2 of Mar 10, 2027: please keep this e-mail');
  const [{ filename, content }] = mail.attachments;
  expect(filename).toBe('seal-2-2027-03-10.json');
  expect((await dropSeal(server, partner, content)).body).toMatchObject({
    intact: true,
    number: 2,
    contracts: 2,
  });

  await broker.post('/brokerage/leave', { brokerage_id, email: partner.email });
  const details = { subjectId: brokerage_id, hash: JSON.parse(content).hash, daily: true, stamp: 'none' };
  const compose = (to) => sealLetter.compose({ key: 'queued', to, details }, server.product.deps);
  expect(await compose(partner.email)).toBeNull();
  expect(await compose(broker.email)).not.toBeNull();
  expect((await dropSeal(server, partner, content)).status).toBe(400);

  aheadMs += 8 * DAY_MS;
  expect((await sealAndMail()).slice(2)).toEqual([broker.email]);
  const later = await server.signIn(broker.email);
  expect((await later.get('/brokerage/seals')).body.Items.map(({ kept }) => kept)).toEqual([
    true,
    false,
    false,
  ]);
  expect((await later.get('/brokerage/seal', { number: 2 })).status).toBe(404);
  expect((await dropSeal(server, later, content)).body.intact).toBe(true);
});

test('the job runs unless it is switched off', async () => {
  const { broker } = await openOffice(server);
  expect(server.product.jobs.map(({ name }) => name)).not.toContain(dailySealJob(server.product.deps).name);
  const worker = await startProduct({
    env: { ...server.env, DAILY_SEALS: '' },
    clock: server.product.deps.clock,
    store: 'postgres',
  });
  await sealMail(broker.email).finally(() => worker.stop());
});

test('the mail names a contract that was rewritten since the day before, and goes on saying so', async () => {
  const { broker, ids } = await openOffice(server);
  await sealAndMail();
  const last = (await eventsIn(server, `contract-${ids[0]}`)).at(-1);
  await rewrite(server, `delete from events where id = '${last.id}'`);
  for (const [count, subject, warning] of [
    [2, 'your records were changed or damaged', 'YOUR RECORDS WERE CHANGED'],
    [3, 'please keep this e-mail', 'EARLIER SEALS FOUND'],
  ]) {
    aheadMs += DAY_MS;
    await runDailySeals(server);
    const mail = await sealMail(broker.email, count);
    expect(mail.subject).toContain(subject);
    expect(mail.text).toContain(warning);
    expect(mail.text).toContain('Cut short: 2027-0001, 1 Touched St');
    expect(mail.text).not.toContain('Spared');
  }
});

test('an agent with no brokerage seals their own contracts, and gets a daily seal only on request', async () => {
  const [agent, other] = [await server.user('agent'), await server.user('other')];
  const id = await agent.createContract({ address: '5 Own St', buyer_email: other.email });
  await other.createContract({ address: '6 Other St' });
  aheadMs += 120_000;
  const seal = await sealNow(agent);
  expect(seal).toMatchObject({
    subject: { kind: 'agent', name: agent.email },
    contracts: [{ contract_id: id }],
  });
  expect(JSON.stringify(await sealNow(other))).not.toContain(id);
  expect(await sealAndMail()).toEqual([]);

  await agent.put('/account/daily-seal', { enabled: true });
  expect(await sealAndMail()).toEqual([agent.email]);
  expect((await dropSeal(server, agent, seal)).body.intact).toBe(true);
  await forgeContract(server, id, '9 Planted St');
  expect(briefly((await dropSeal(server, agent, seal)).body.findings)).toEqual(['backdated: 9 Planted St']);
  expect(briefly(await verifySeal(server, seal))).toEqual(['backdated: 9 Planted St']);

  await agent.put('/account/daily-seal', { enabled: false });
  await other.put('/account/daily-seal', { enabled: true });
  await other.post('/brokerage', { name: 'No Files Realty' });
  aheadMs += DAY_MS;
  expect(await sealAndMail()).toEqual([agent.email]);
});

test('a seal reads the same however it was saved, and any other file is refused in plain words', async () => {
  const { broker, agent } = await openOffice(server, ['8 Cañón St']);
  const seal = await sealNow(broker);
  const text = JSON.stringify(seal, null, '\t').replaceAll('\n', '\r\n');
  const sorted = JSON.stringify(Object.fromEntries(Object.entries(seal).reverse())).replace('ñ', '\\u00f1');
  for (const saved of [
    Buffer.from(text),
    Buffer.from(`\ufeff${text}\r\n\r\n`),
    Buffer.from(`\ufeff${text}`, 'utf16le'),
    Buffer.from(sorted),
  ])
    expect((await dropSeal(server, broker, saved)).body).toMatchObject({ intact: true });

  const elsewhere = await sealNow((await openOffice(server, ['7 Elsewhere St'])).broker);
  const history = (
    await agent.get('/contract/history/export', { contract_id: seal.contracts[0].contract_id })
  ).body;
  for (const [file, words] of [
    [Buffer.alloc(0), 'is not a seal'],
    [Buffer.from('%PDF-1.7\n\u0000\u0001'), 'is not a seal'],
    [Buffer.from(text.slice(0, -20)), 'cut short'],
    [history, 'is not a seal'],
    [{ ...seal, contracts: [] }, 'was changed after it was signed'],
    [{ ...seal, contracts: 7 }, 'contracts is missing or malformed'],
    [{ ...seal, format_version: 2 }, 'a newer release'],
    [elsewhere, 'another brokerage or agent, not for Sample Realty'],
  ])
    expect(await dropSeal(server, broker, file)).toEqual({
      status: 400,
      body: { error: expect.stringContaining(words) },
    });
  expect((await dropSeal(server, agent, seal)).status).toBe(403);
});

test("a seal that the caller signed themselves reads nothing of another office's contracts", async () => {
  const { broker } = await openOffice(server);
  const { ids } = await openOffice(server, ['7 Elsewhere St']);
  const { signature: _, ...seal } = await sealNow(broker);
  const key = await loadExportKey(server.db);
  await replaceKey(server);
  async function findingsFor(contract_id) {
    const contracts = [
      ...seal.contracts,
      { contract_id, file_number: null, address: 'Guess', events: null, activity: null },
    ];
    const file = {
      ...seal,
      contracts,
      streams: { ...seal.streams, [`contract-${contract_id}`]: { version: 1, hash: 'f' } },
    };
    const { body } = await dropSeal(
      server,
      broker,
      Buffer.from(withSignature({ ...file, hash: sealHash(file) }, key)),
    );
    return body.findings.map(({ kind, problem }) => [kind, problem]);
  }
  const real = await findingsFor(ids[0]);
  expect(real.map(([kind]) => kind)).toEqual(['key', 'removed', 'chain']);
  expect(real).toEqual(await findingsFor('00000000-0000-4000-8000-000000000000'));
});
