import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { documentsOf, sha256 } from '../testing/documents.ts';
import { startProduct } from '../testing/product.ts';
import { downloadOffice, faultsAt, savedZip } from '../verify/office/testing/office-zip.ts';
import { resealing, tamper } from '../verify/testing/tamper.ts';

let now = Date.parse('2027-06-01T19:00:00Z');
let server;
let broker;
let agent;
let brokerage_id;

beforeAll(async () => {
  server = await startProduct({ store: 'postgres', clock: () => new Date(now).toISOString() });
});
afterAll(() => server.stop());

beforeEach(async () => {
  [broker, agent] = [await server.user('broker'), await server.user('agent')];
  ({ brokerage_id } = (await broker.post('/brokerage', { name: 'Sample Realty' })).body);
  await broker.post('/brokerage/invite', { email: agent.email });
  await agent.post('/brokerage/join', { brokerage_id });
});

const deal = (fields = {}) => agent.createContract({ closing_date: '2027-07-09', ...fields });
const rowsOf = (bytes) => parse(Buffer.from(bytes), { bom: true, columns: true, relax_column_count: true });
const foldersOf = (entries) => [
  ...new Set(Object.keys(entries).flatMap((name) => /^files\/([^/]+)/.exec(name)?.[1] ?? [])),
];

async function succeed(user, method, path, contract_id, body = {}) {
  const { version } = await server.product.deps.contracts.load(contract_id);
  const reply = await user.call(method, path, { contract_id, version, ...body });
  expect(reply.status, JSON.stringify(reply.body)).toBeLessThan(300);
}

async function exported(period = {}) {
  const { status, file } = await downloadOffice(server, broker, period);
  expect(status).toBe(200);
  return { entries: unzipSync(file), path: savedZip(file) };
}

const exportsRecorded = async () =>
  (await server.product.deps.brokerages.events(brokerage_id)).filter(({ type }) => type === 'OfficeExported');

test('the zip holds the log, and the history and documents of every file, deleted ones too', async () => {
  const [open, deleted, released] = [
    await deal({ address: '=1 Open St' }),
    await deal(),
    await deal({ address: '3 Gone St' }),
  ];
  const content = randomBytes(100_000);
  await documentsOf(server, agent, open).upload(content);
  await agent.post('/contract/todo', { contract_id: open, title: 'Buy a gift' });
  expect((await agent.patch('/contract/archive', { contract_id: deleted })).status).toBe(200);
  await broker.post('/contract/release', { contract_id: released });
  await (await server.user('stranger')).createContract();

  const { entries, path } = await exported();
  expect(await faultsAt(path, { store: server.product.deps.store })).toEqual([]);
  expect(foldersOf(entries)).toEqual(['2027-0001', '2027-0002']);
  expect(sha256(entries['files/2027-0001/documents/001-v1-Offer.pdf'])).toBe(sha256(content));
  expect(rowsOf(entries['index.csv']).map((row) => Object.values(row).slice(0, 4))).toEqual([
    ['2027-0001', "'=1 Open St, Phoenix, AZ 85018", 'files/2027-0001', ''],
    ['2027-0002', '4120 E Sample Rd, Phoenix, AZ 85018', 'files/2027-0002', ''],
    ['2027-0003', '', '', 'Released to its agent'],
  ]);
  expect(strFromU8(entries['transaction-log.csv']).trim()).toBe(
    (await broker.get('/brokerage/log/export')).body.trim(),
  );
  const everything = Object.values(entries)
    .map((bytes) => strFromU8(bytes))
    .join();
  expect(everything).not.toMatch(/Buy a gift|3 Gone St/);
  expect(entries['PROBLEMS.txt']).toBeUndefined();
});

test('an office with no files has an export too', async () => {
  expect(await faultsAt((await exported()).path)).toEqual([]);
});

test('a period holds the files that were open on any of its days', async () => {
  const cancelled = await deal({ contract_acceptance_date: '2027-03-01' });
  await succeed(agent, 'POST', '/contract/cancel', cancelled, {
    reason: 'inspection',
    earnest_money: 'buyer',
    cancelled_on: '2027-03-31',
  });
  await deal({ contract_acceptance_date: '2027-05-01' });
  for (const [period, numbers] of [
    [{ from: '2027-03-31', to: '2027-05-01' }, ['2027-0001', '2027-0002']],
    [{ from: '2027-04-01', to: '2027-04-30' }, []],
    [{ to: '2027-03-01' }, ['2027-0001']],
    [{ from: '2028-01-01' }, ['2027-0002']],
  ]) {
    const { entries, path } = await exported(period);
    expect(foldersOf(entries)).toEqual(numbers);
    expect(rowsOf(entries['transaction-log.csv']).map((row) => row['File number'])).toEqual(numbers);
    expect(await faultsAt(path)).toEqual([]);
  }
});

test('each export is recorded, and is in its own zip, but a refused one is not', async () => {
  expect((await downloadOffice(server, agent)).status).toBe(403);
  expect((await downloadOffice(server, broker, { from: '2027-02-01', to: '2027-01-31' })).status).toBe(400);
  expect((await downloadOffice(server, broker, { from: '2027-02-30' })).status).toBe(400);
  expect(await exportsRecorded()).toEqual([]);

  const { entries } = await exported({ from: '2027-01-01' });
  const record = {
    type: 'OfficeExported',
    data: { from: '2027-01-01', to: null },
    actor: { email: broker.email },
  };
  expect(await exportsRecorded()).toMatchObject([record]);
  expect(JSON.parse(strFromU8(entries['brokerage.json'])).at(-1)).toMatchObject(record);
});

test('its brokers can list the exports, newest first', async () => {
  for (const to of ['2027-01-01', '2027-02-01', '2027-03-01']) await exported({ to });
  const { body: first } = await broker.get('/brokerage/exports', { limit: 2 });
  expect(first.Items).toMatchObject([
    { by: broker.email, from: null, to: '2027-03-01' },
    { to: '2027-02-01' },
  ]);
  expect((await broker.get('/brokerage/exports', { cursor: first.next })).body).toMatchObject({
    Items: [{ to: '2027-01-01' }],
    next: null,
  });
});

test('a brokerage gets ten exports an hour, and the eleventh link is refused before the browser follows it', async () => {
  for (let count = 0; count < 10; count++) await exported();
  expect((await downloadOffice(server, broker)).status).toBe(429);
  expect((await broker.post('/brokerage/export/link', {})).status).toBe(429);
  expect(await exportsRecorded()).toHaveLength(10);
});

async function secondBroker() {
  await broker.patch('/brokerage/member', { email: agent.email, role: 'broker' });
  return () => broker.patch('/brokerage/member', { email: agent.email, role: 'agent' });
}

test('a link works once, for a minute, and only while its owner is a broker', async () => {
  const link = async (user = broker) =>
    server.url + (await user.post('/brokerage/export/link', { to: '2027-12-31' })).body.url;
  const statusOf = async (url) => {
    const reply = await fetch(url);
    await reply.arrayBuffer();
    return reply.status;
  };
  const url = await link();
  expect([await statusOf(`${url}x`), await statusOf(url), await statusOf(url)]).toEqual([404, 200, 404]);
  expect(await exportsRecorded()).toMatchObject([
    { data: { to: '2027-12-31' }, actor: { email: broker.email } },
  ]);

  const late = await link();
  now += 60_000;
  expect(await statusOf(late)).toBe(404);

  const demote = await secondBroker();
  const theirs = await link(agent);
  await demote();
  expect(await statusOf(theirs)).toBe(403);
});

test('documents are read only as the zip is taken, and it breaks off once its reader is no broker', async () => {
  const FILES = 8;
  for (let count = 0; count < FILES; count++)
    await documentsOf(server, agent, await deal()).upload(randomBytes(8_000_000));
  const demote = await secondBroker();
  const open = vi.spyOn(server.product.deps.documents, 'open');
  onTestFinished(() => open.mockRestore());

  const reply = await fetch(`${server.url}/api/brokerage/export`, {
    headers: { authorization: agent.tokens.IdToken },
  });
  await demote();
  await expect(reply.arrayBuffer()).rejects.toThrow();
  expect(new Set(open.mock.calls.map(([{ contractId }]) => contractId)).size).toBeLessThan(FILES);
});

test('damage is named and signed, and the other files still come', async () => {
  const [lost, broken] = [await deal(), await deal(), await deal()];
  await documentsOf(server, agent, lost).upload('offer');
  rmSync(join(server.settings.dataDir, 'documents', lost, sha256('offer')));
  await tamper(
    server.product.deps.db,
    `update events set type = 'Unheard' where stream = 'contract-${broken}' and version = 1`,
  );

  const { entries, path } = await exported();
  expect(foldersOf(entries)).toEqual(['2027-0001', '2027-0003']);
  expect(strFromU8(entries['PROBLEMS.txt'])).toMatch(
    /^File 2027-0001: 001-v1-Offer.pdf is left out.*\r\nFile 2027-0002: /,
  );
  expect(await faultsAt(path)).toEqual([
    expect.stringMatching(/^The server found this when it made the export: File 2027-0002/),
    expect.stringMatching(/^files\/2027-0001: The server found this .*Offer.pdf is left out/),
  ]);
});

test('a zip shows that the live log was rewritten after it', async () => {
  const { db, store } = server.product.deps;
  const id = await deal({ sale_price: 400000 });
  const { path } = await exported();
  const events = await store.readStream(`contract-${id}`);
  await tamper(db, resealing(events, 1, { ...events[0].data, salePriceCents: 1 }));
  expect(await faultsAt(path)).toEqual([]);
  expect((await faultsAt(path, { store })).join()).toContain(
    `files/2027-0001: In the live log, contract-${id}`,
  );
});
