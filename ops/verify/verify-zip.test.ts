import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { documentsOf } from '../testing/documents.ts';
import { startProduct } from '../testing/product.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { readExport } from './read-export.ts';
import { checkZippedFiles } from './read-zip.ts';
import { download } from './testing/download.ts';
import { exportFaults } from './verify-export.ts';

const OFFER = 'documents/001-v1-Offer.pdf';
const forged = Buffer.from('forged');

let server;
let zipped;
let jsonAlone;
beforeAll(async () => {
  server = await startProduct();
  const agent = await server.user('agent');
  const id = await agent.createContract();
  await documentsOf(server, agent, id).upload('offer');
  zipped = unzipSync((await download(server, agent, id, 'zip')).file);
  jsonAlone = (await download(server, agent, id, 'json')).file;
});
afterAll(() => server.stop());

async function faultsOf(entries) {
  const path = join(temporaryFolder(), 'history.zip');
  writeFileSync(path, zipSync(Object.fromEntries(Object.entries(entries).filter(([, content]) => content))));
  const file = await readExport(path);
  return [
    ...exportFaults(file),
    ...checkZippedFiles(file.streams[0].events, file.files, file.zipped).faults,
  ].join('\n');
}

test('a zip that was only packed again verifies', async () => {
  expect(await faultsOf(zipped)).toBe('');
});

test.each(['history.pdf', 'history.csv', OFFER])('%s can be neither edited nor removed', async (name) => {
  expect(await faultsOf({ ...zipped, [name]: forged })).toContain(`${name} was altered`);
  expect(await faultsOf({ ...zipped, [name]: undefined })).toBe(`${name} is missing from the zip.`);
});

test.each(['addendum.pdf', 'documents/MISSING.txt'])('%s cannot be added', async (name) => {
  expect(await faultsOf({ ...zipped, [name]: forged })).toContain(`${name} is in the zip, but`);
});

test("a new export cannot pass for 0.1.0's", async () => {
  const { files: _, ...stripped } = JSON.parse(Buffer.from(zipped['history.json']));
  const withJson = (json) => faultsOf({ ...zipped, 'history.pdf': forged, 'history.json': json });
  expect(await withJson(Buffer.from(JSON.stringify(stripped)))).toContain('The signature does not match');
  expect(await withJson(jsonAlone)).toContain('history.pdf is in the zip, but');
});

test("0.1.0's zip verifies, with only its documents covered", async () => {
  const old = unzipSync(readFileSync(join(import.meta.dirname, '../tests/released/0.1.0/history.zip')));
  expect(await faultsOf(old)).toBe('');
  const document = Object.keys(old).find((name) => name.startsWith('documents/'));
  expect(await faultsOf({ ...old, [document]: forged })).toContain('was altered');
});
