// Each row of the table in docs/audit.md, done with SQL on a real Postgres.

import { afterEach, beforeEach, expect, test } from 'vitest';
import { SEAL_MARGIN_MS } from '#domain/audit/seals/seal.ts';
import { startProduct } from '../../testing/product.ts';
import { withOfficeExport } from '../office/read-office.ts';
import { downloadOffice, savedZip } from '../office/testing/office-zip.ts';
import { resealing, tamper } from '../testing/tamper.ts';
import { verifyLog } from '../verify-log.ts';
import { officeFindings } from './against-office.ts';
import {
  briefly,
  dropSeal,
  eventsIn,
  forge,
  forgeContract,
  openOffice,
  replaceKey,
  rewrite,
  sealNow,
  verifySeal,
} from './testing/sealed-office.ts';

let server;
let office;
let seal;
let stream;
let events;

beforeEach(async () => {
  let behindMs = 2 * SEAL_MARGIN_MS;
  server = await startProduct({
    store: 'postgres',
    clock: () => new Date(Date.now() - behindMs).toISOString(),
  });
  office = await openOffice(server);
  behindMs = 0;
  seal = await sealNow(office.broker);
  stream = `contract-${office.ids[0]}`;
  events = await eventsIn(server, stream);
});
afterEach(() => server.stop());

async function plainVerify() {
  const faults = [];
  await verifyLog(server.product.deps, { onFault: (line) => faults.push(line) });
  return faults;
}

/** The page and the command must agree. */
async function found(file = seal) {
  const { body } = await dropSeal(server, office.broker, file);
  expect(briefly(await verifySeal(server, file))).toEqual(briefly(body.findings));
  expect(body.intact).toBe(body.findings.length === 0);
  return briefly(body.findings);
}

async function inZip() {
  const zip = savedZip((await downloadOffice(server, office.broker)).file);
  return withOfficeExport(zip, undefined, (exported) => officeFindings(seal, exported));
}
const foundInZip = async () => briefly((await inZip()).findings);

const cheaper = () => ({ ...events.at(-1).data, salePriceCents: 100 });
const cutLast = () => `delete from events where id = '${events.at(-1).id}'`;

test('honest work after a seal is no fault: edits, new, deleted, brought-in and released contracts', async () => {
  const { broker, agent, brokerage_id, ids } = office;
  const newcomer = await server.user('newcomer');
  const brought = await newcomer.createContract({ address: '4 Brought St' });
  const second = await sealNow(broker);
  await broker.post('/brokerage/invite', { email: newcomer.email });
  await newcomer.post('/brokerage/join', { brokerage_id, contract_ids: [brought] });
  await agent.createContract({ address: '3 New St' });
  await agent.editContract(ids[0], { sale_price: 420_000 });
  await agent.patch('/contract/archive', { contract_id: ids[0] });
  expect((await broker.post('/contract/release', { contract_id: ids[1] })).status).toBe(200);

  const third = await sealNow(broker);
  expect(third.faults).toEqual([]);
  expect(third.contracts.map(({ address }) => address.split(',')[0])).toEqual([
    '1 Touched St',
    '4 Brought St',
    '3 New St',
  ]);
  for (const each of [seal, second, third]) expect(await found(each)).toEqual([]);
  expect(await inZip()).toMatchObject({ findings: [], released: [{ contract_id: ids[1] }] });
});

test.each([
  ['edited', () => `update events set acting_for = 'x@example.com' where id = '${events[1].id}'`],
  ['removed from before the end', () => `delete from events where id = '${events[1].id}'`],
  [
    'reordered',
    () => `update events set version = 99 where id = '${events[1].id}';
      update events set version = 2 where id = '${events[2].id}';
      update events set version = 3 where id = '${events[1].id}'`,
  ],
])('an event that is %s', async (_name, statements) => {
  await tamper(server.db, statements());
  expect(await plainVerify()).not.toEqual([]);
  expect(await found()).toEqual(['altered: 1 Touched St']);
});

test('an end that is removed, while the views remember it', async () => {
  await tamper(server.db, cutLast());
  expect(await plainVerify()).not.toEqual([]);
  expect(await found()).toEqual(['cut-short: 1 Touched St']);
  expect(briefly((await sealNow(office.broker)).faults)).toEqual(['cut-short: 1 Touched St']);
});

test.each([
  ['cut-short', 'its end removed', cutLast],
  ['altered', 'fresh hashes', () => resealing(events, events.length - 1, cheaper())],
  ['removed', 'its notes removed', () => `delete from events where stream = 'activity-${office.ids[0]}'`],
])('%s: a contract with %s, and the witnesses made to agree', async (kind, _name, statements) => {
  await rewrite(server, statements());
  expect(await plainVerify()).toEqual([]);
  const expected = [`${kind}: 1 Touched St`];
  expect(await found()).toEqual(expected);
  expect(await foundInZip()).toEqual(expected);

  // No later seal washes it out.
  await sealNow(office.broker);
  const third = await sealNow(office.broker);
  expect(third.faults).toMatchObject([{ kind, found_in: 2, contract: { contract_id: office.ids[0] } }]);
  expect(await found(third)).toEqual(expected);
  expect(await plainVerify()).not.toEqual([]);
  const { body } = await office.broker.get('/contract/history/check', { contract_id: office.ids[0] });
  expect(body.intact).toBe(false);
});

test('a whole contract that is removed, with its number and every other witness', async () => {
  const id = office.ids[1];
  await rewrite(server, `delete from events where stream like '%-${id}' or data ->> 'contractId' = '${id}'`);
  expect(await plainVerify()).toEqual([]);
  const expected = ['removed: 2 Spared St', 'cut-short: office'];
  expect(await found()).toEqual(expected);
  expect(await foundInZip()).toEqual(expect.arrayContaining(expected));
  expect(briefly((await sealNow(office.broker)).faults)).toEqual(expected);
});

test('a rewritten history that then grows is still caught', async () => {
  await rewrite(server, resealing(events, events.length, cheaper()));
  await forge(server, stream, events.at(-1), new Date().toISOString());
  expect(await found()).toEqual(['altered: 1 Touched St']);
});

test.each([
  ['the time of the event before it', () => events.at(-1).recordedAt],
  ['a time just before the seal', () => new Date(Date.parse(seal.sealed_at) - 1).toISOString()],
  ['a time long ago', () => '2020-01-01T00:00:00.000Z'],
])('a forged event with a right hash and %s', async (_name, time) => {
  await forge(server, stream, { type: 'SalePriceCorrected', data: cheaper() }, time());
  expect(await plainVerify()).toEqual([]);
  expect(await found()).toEqual(['backdated: 1 Touched St']);
  expect(await foundInZip()).toEqual(['backdated: 1 Touched St']);
  const { faults } = await sealNow(office.broker);
  expect(briefly(faults)).toEqual(['backdated: 1 Touched St']);
});

test('a save that was on its way for half a minute while the seal was made is no fault', async () => {
  const stamped = new Date(Date.now() - 30_000).toISOString();
  const made = await sealNow(office.broker);
  await forge(server, stream, { type: 'SalePriceCorrected', data: cheaper() }, stamped);
  expect([await found(made), (await sealNow(office.broker)).faults]).toEqual([[], []]);
});

test('a forged event that is dated after the seal cannot be told from a real one', async () => {
  await forge(server, stream, { type: 'SalePriceCorrected', data: cheaper() }, new Date().toISOString());
  expect(await found()).toEqual([]);
});

test('a whole contract that is added with an earlier time', async () => {
  await forgeContract(server, office.ids[0], '9 Planted St');
  expect(await plainVerify()).toEqual([]);
  expect(await found()).toEqual(['backdated: 9 Planted St']);
  expect(await foundInZip()).toEqual(['backdated: 9 Planted St']);
  expect(briefly((await sealNow(office.broker)).faults)).toEqual(['backdated: 9 Planted St']);
});

test("a change to the brokerage's own history", async () => {
  const own = await eventsIn(server, `brokerage-${office.brokerage_id}`);
  await rewrite(server, resealing(own, 1, { ...own[0].data, name: 'Other Realty' }));
  expect(await plainVerify()).toEqual([]);
  expect(await found()).toEqual(['altered: office']);
  expect(await foundInZip()).toEqual(['altered: office']);
});

test.each([
  [
    'has lost a seal',
    (records) => `delete from events where stream = '${records[0].stream}'`,
    'no record of seal 1',
  ],
  [
    'has another in its place',
    (records) => resealing(records, 1, { ...records[0].data, hash: 'f' }),
    'a different seal',
  ],
  [
    'is broken later',
    (records) => resealing(records, 2, { ...records[1].data, previous: 'f' }),
    'Seal 2 does not follow',
  ],
])('a chain of seals that %s', async (_name, statements, words) => {
  await sealNow(office.broker);
  await rewrite(server, statements(await eventsIn(server, `seals-${office.brokerage_id}`)));
  expect(await plainVerify()).toEqual([]);
  expect(await found()).toEqual(['chain: office']);
  expect((await verifySeal(server, seal))[0].problem).toContain(words);
});

test('a rewrite under a new signing key', async () => {
  await rewrite(server, resealing(events, events.length, cheaper()));
  await replaceKey(server);
  const expected = ['key: office', 'altered: 1 Touched St'];
  expect(await found()).toEqual(expected);
  expect(await foundInZip()).toEqual(expected);
});

test("a rewrite together with the server's copy of the last seal", async () => {
  await rewrite(server, `${cutLast()}; update seal_files set content = replace(content, 'Touched', 'Other')`);
  expect(briefly((await sealNow(office.broker)).faults)).toEqual(['chain: office']);
  expect(await found()).toEqual(['cut-short: 1 Touched St']);
});

test('a contract that is only hidden from the views stays in the seals', async () => {
  await rewrite(server, `delete from contract_summaries where contract_id = '${office.ids[0]}'`);
  expect((await sealNow(office.broker)).contracts).toEqual(seal.contracts);
});

test('damage that the server knows of is in each seal for as long as it lasts', async () => {
  await tamper(server.db, `insert into disputed_ends values ('${stream}', 2, 'f')`);
  expect(briefly((await sealNow(office.broker)).faults)).toEqual(['damaged: 1 Touched St']);
  await tamper(server.db, 'delete from disputed_ends');
  expect((await sealNow(office.broker)).faults).toEqual([]);
});
