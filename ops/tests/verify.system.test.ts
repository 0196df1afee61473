import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { ensureBuilt } from '../build/build.js';
import { startCommand } from '../testing/command.ts';
import { startProduct } from '../testing/product.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { downloadOffice, savedZip } from '../verify/office/testing/office-zip.ts';
import { download } from '../verify/testing/download.ts';
import { tamper } from '../verify/testing/tamper.ts';

let server;
let agent;
let id;
let exported;
beforeAll(async () => {
  await ensureBuilt();
  server = await startProduct({ store: 'postgres' });
  agent = await server.user('agent');
  id = await agent.createContract();
  await agent.editContract(id, { sale_price: 450000 });
  exported = (await download(server, agent, id, 'json')).file;
}, 300_000);
afterAll(() => server.stop());

function verify(args, settings) {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'history.json'), exported);
  return startCommand(['verify', ...args], settings, folder).finished;
}

test("it says how much a broker's file withholds", async () => {
  // On a server of its own, since the last test counts every stream of the shared one.
  const office = await startProduct();
  onTestFinished(() => office.stop());
  const [colleague, broker] = [await office.user('agent'), await office.user('broker')];
  const { brokerage_id } = (await broker.post('/brokerage', { name: 'Sample Realty' })).body;
  await broker.post('/brokerage/invite', { email: colleague.email });
  await colleague.post('/brokerage/join', { brokerage_id });
  const contract_id = await colleague.createContract();
  await colleague.post('/contract/todo', { contract_id, title: 'Buy a gift' });
  const path = join(temporaryFolder(), 'history.json');
  writeFileSync(path, (await download(office, broker, contract_id, 'json')).file);
  expect(await verify([path], {})).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('withholds the data of 1 event,'),
  });
});

test("an office's zip is checked with no database, or against the log", async () => {
  const office = await startProduct({ store: 'postgres' });
  onTestFinished(() => office.stop());
  const broker = await office.user('broker');
  await broker.post('/brokerage', { name: 'Sample Realty' });
  await broker.createContract();
  const { file } = await downloadOffice(office, broker);
  expect(await verify([savedZip(file)], { PORT: 'none' })).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(
      /^Records of Sample Realty: every file.*Verified 1 contract and 0 documents/s,
    ),
  });
  expect(await verify([savedZip(file), '--against-log'], office.env)).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('The live log still holds'),
  });
  expect(await verify([savedZip({ ...unzipSync(file), 'index.csv': undefined })], {})).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('index.csv is missing from the zip.'),
    stderr: 'Verification failed: 1 fault.\n',
  });
});

test('a file is checked with no database, and with settings that could not start one', async () => {
  const { fingerprint } = (await server.anonymous.get('/signing-key')).body;
  const settings = { DATA_DIR: temporaryFolder(), PORT: 'none' };
  expect(await verify(['history.json', '--fingerprint', fingerprint.toUpperCase()], settings)).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining(`Signer's fingerprint: ${fingerprint}`),
  });
  expect(await verify(['history.json', '--fingerprint', '0'.repeat(64)], settings)).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('signed by another key'),
  });
  expect(await verify(['other.json'], settings)).toMatchObject({
    exitCode: 1,
    stderr: 'There is no file other.json.\n',
  });
  expect(readdirSync(settings.DATA_DIR)).toEqual([]);
});

test('the live log is checked beside a running server, and when tampering would keep one from starting', async () => {
  expect(await verify([], server.env)).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^Verified \d+ events in \d+ streams/),
  });

  const [first] = await server.product.deps.store.readStream(`contract-${id}`);
  await tamper(
    server.db,
    `update events set type = 'Unknown' where id = '${first.id}';
    delete from events where position > ${Number(first.position)}; delete from view_versions`,
  );
  const edited = `contract-${id}: version 1 (Unknown, event ${first.id}) was edited.`;
  expect(await verify([], server.env)).toEqual({
    exitCode: 1,
    stdout: [
      edited,
      `contract-${id}: version 2 was removed, according to the views.`,
      `activity-${id}: version 1 was removed, according to the views.`,
      'The log ends before the last event that the views have seen.\n',
    ].join('\n'),
    stderr: 'Verification failed: 4 faults.\n',
  });
  expect(await verify(['history.json', '--against-log'], server.env)).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('version 2 was removed, according to the export.'),
  });
});
