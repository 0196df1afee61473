import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startDouble } from '#event-store/eventstoredb/testing/double.ts';
import { newLogUrl } from '#event-store/eventstoredb/testing/test-server.ts';
import { prepareViews } from '#projections/runner/prepare-views.ts';
import { readSettings } from '../settings/settings.ts';
import { createTestDatabase, silentLogger } from '../testing/database.ts';
import { documentsOf } from '../testing/documents.ts';
import { startProduct } from '../testing/product.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { resealing, tamper } from '../verify/testing/tamper.ts';
import { verifyLog } from '../verify/verify-log.ts';
import { incomingOf, openDocumentStore } from '../wiring/document-store.ts';
import { MIGRATIONS, VIEWS } from '../wiring/schema.ts';
import { connectStores } from '../wiring/stores.ts';
import { backUp } from './back-up.ts';
import { checkBackup } from './check-backup.ts';
import { restore } from './restore.ts';

const never = new AbortController().signal;
const newPath = () => join(temporaryFolder(), 'office.tar.gz');

let double;
beforeAll(async () => {
  double = await startDouble();
});
afterAll(() => double.stop());

async function serve(env = {}) {
  const server = await startProduct({ store: 'postgres', env });
  onTestFinished(server.stop);
  return server;
}

/** A contract of five events, of which the second is a document. */
async function contractOn(server, agent) {
  const id = await agent.createContract();
  const { document_id } = await documentsOf(server, agent, id).upload('offer');
  for (const sale_price of [3, 4, 5]) await agent.editContract(id, { sale_price });
  const stream = `contract-${id}`;
  return { id, document_id, stream, events: await server.product.deps.store.readStream(stream) };
}

async function faultsOf({ product }) {
  const lines = [];
  await verifyLog(product.deps, { onFault: (line) => lines.push(line) });
  return lines.sort();
}

/** Backs a server up, and gives another that runs on the restored stores. */
async function moved({ product }, EVENTSTORE_URL?) {
  const { path } = await backUp(product.deps, newPath(), never);
  const database = await createTestDatabase();
  onTestFinished(database.drop);
  const env = { DATA_DIR: temporaryFolder(), DATABASE_URL: database.url, EVENTSTORE_URL };
  const settings = readSettings(env);
  const stores = await connectStores(settings, silentLogger, () => {}, 'restore');
  const documents = await openDocumentStore(settings);
  const target = { ...stores, documents, incoming: incomingOf(settings), migrations: MIGRATIONS };
  await restore(target, await checkBackup(path, MIGRATIONS), never);
  await prepareViews(stores.db, stores.store, VIEWS);
  await stores.close();
  return serve(env);
}

const at = ({ stream }, versions) => `where stream = '${stream}' and version in (${versions})`;
const update =
  (change, version = 3) =>
  (contract) =>
    `update events set ${change} ${at(contract, version)}`;
const remove = (versions) => (contract) => `delete from events ${at(contract, versions)}`;

const DAMAGE = {
  value: update(`data = '{"salePriceCents": 9}'`),
  hash: update(`hash = 'x'`, 2),
  type: update(`type = 'Unknown'`),
  shape: update(`data = '{"salePriceCents": "much"}'`, 5),
  nothing: update(`data = 'null', actor = 'null'`, 1),
  time: update(`recorded_at = 'infinity'`),
  size: update(`data = jsonb_build_object('text', repeat('x', 1500000))`),
  upload: ({ events }) => resealing(events, 2, { upload: { sha256: '../x' } }),
  version: update('version = 2000000000'),
  gap: remove(3),
  start: remove(1),
  end: remove([4, 5]),
  stream: remove([1, 2, 3, 4, 5]),
  order: (contract) => `update events set version = 107 - version ${at(contract, [3, 4])};
    update events set version = version - 100 ${at(contract, [103, 104])}`,
  resealed: ({ events }) => resealing(events, 5, { salePriceCents: 9 }),
};

test('every kind of damage goes to EventStoreDB and back as it is, and verify names the same faults', {
  timeout: 120_000,
}, async () => {
  const first = await serve();
  const agent = await first.user('agent');
  const contracts = {};
  for (const kind of [...Object.keys(DAMAGE), 'sound']) contracts[kind] = await contractOn(first, agent);
  for (const [kind, statementsFor] of Object.entries(DAMAGE))
    await tamper(first.db, statementsFor(contracts[kind]));
  const faults = await faultsOf(first);
  for (const kind of Object.keys(DAMAGE)) expect(faults.join(), kind).toContain(contracts[kind].stream);

  const second = await moved(first, newLogUrl(double.url, 'damaged'));
  for (const server of [second, await moved(second)]) {
    expect(await faultsOf(server)).toEqual(expect.arrayContaining(faults));
    expect((await faultsOf(server)).join()).not.toContain(contracts.sound.id);
    const again = await server.signIn(agent.email);
    const listed = (await again.get('/contracts')).body.Items.map(({ contract_id }) => contract_id);
    expect(listed).toContain(contracts.sound.id);
    for (const { id, document_id } of [contracts.sound, contracts.hash])
      expect(await (await documentsOf(server, again, id).download(document_id)).text()).toBe('offer');
  }
  const again = await second.signIn(agent.email);
  await again.editContract(contracts.gap.id, { sale_price: 6 });
  expect(await again.readContract(contracts.gap.id)).toMatchObject({ version: 6, sale_price: 6 });
});

test('what only EventStoreDB can hold is restored to Postgres, and still fails', async () => {
  const first = await serve({ EVENTSTORE_URL: newLogUrl(double.url, 'odd') });
  const { stream } = await contractOn(first, await first.user('agent'));
  const [, , third, fourth] = double.log.stream(`odd.${stream}`);
  third.data = Buffer.from('{"salePriceCents": "\\u0000"}');
  fourth.metadata = Buffer.from('{"hash": 7, "salt": []}');
  expect(await faultsOf(await moved(first))).toEqual([
    expect.stringMatching(/version 3 .* was edited/),
    expect.stringMatching(/version 4 .* was edited/),
  ]);
});

test('a backup with new damage is written beside the earlier one, and replaces only its like', async () => {
  const server = await serve();
  const agent = await server.user('agent');
  const [one, other] = [await contractOn(server, agent), await contractOn(server, agent)];
  const path = newPath();
  const backUpAgain = () => backUp(server.product.deps, path, never);
  await backUpAgain();
  const sound = readFileSync(path);

  await tamper(server.db, DAMAGE.resealed(one));
  for (const _ of ['first', 'again'])
    expect((await backUpAgain()).damaged).toEqual([expect.stringContaining(one.stream)]);
  await tamper(server.db, DAMAGE.gap(other));
  await backUpAgain();
  expect(readdirSync(dirname(path)).sort()).toEqual([
    'office.damaged-2.tar.gz',
    'office.damaged.tar.gz',
    'office.tar.gz',
  ]);
  expect(readFileSync(path)).toEqual(sound);
});
