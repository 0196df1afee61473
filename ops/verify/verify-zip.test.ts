import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { extractText } from 'unpdf';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { documentsOf, sha256 } from '../testing/documents.ts';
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

async function contractWith(names) {
  const agent = await server.user('agent');
  const id = await agent.createContract();
  for (const name of names) await documentsOf(server, agent, id).upload(name, { name });
  return { agent, id, zip: async () => unzipSync((await download(server, agent, id, 'zip')).file) };
}

test('a name that a zip program garbled is no fault, but any other new name is', async () => {
  const name = 'documents/001-v1-王伟 Offer.txt';
  const { [name]: content, ...rest } = await (await contractWith(['王伟 Offer.txt'])).zip();
  const garbled = Buffer.from(name).toString('latin1');
  expect(await faultsOf({ ...rest, [garbled]: content })).toBe('');
  expect(await faultsOf({ ...rest, [garbled]: forged })).toContain(`${name} is missing`);
  expect(await faultsOf({ ...rest, [name.replace('v1', 'v2')]: content })).toContain(`${name} is missing`);
  const renamed = { ...zipped, [OFFER]: undefined, 'documents/001-v1-Release.pdf': zipped[OFFER] };
  expect(await faultsOf(renamed)).toContain(`${OFFER} is missing`);
});

test('both zips leave out altered and unreadable documents, and sign that they did', async () => {
  const { agent, id, zip } = await contractWith(['altered.txt', 'unreadable.txt', 'sound.txt']);
  const stored = (name) => join(server.settings.dataDir, 'documents', id, sha256(name));
  writeFileSync(stored('altered.txt'), 'ALTERED.txt');
  rmSync(stored('unreadable.txt'));
  mkdirSync(stored('unreadable.txt'));
  const leftOut = [
    '001-v1-altered.txt is left out, because its stored copy was altered.',
    '002-v1-unreadable.txt is left out, because its stored copy is missing or cannot be read.',
  ];

  const reply = await fetch(`${server.url}/api/account/export`, {
    headers: { authorization: agent.tokens.IdToken },
  });
  const account = unzipSync(new Uint8Array(await reply.arrayBuffer()));
  for (const line of leftOut) expect(Buffer.from(account['PROBLEMS.txt']).toString()).toContain(line);
  await expect(faultsOf(account)).rejects.toThrow("is an account's download");
  const itsFolder = Object.entries(account)
    .filter(([name]) => name.includes(id))
    .map(([name, content]) => [name.split(`${id}/`)[1], content]);

  const own = await zip();
  const [cover] = (await extractText(own['history.pdf'].slice())).text;
  expect(cover).toContain(leftOut[0]);
  expect(cover).not.toContain('No alteration found');

  for (const files of [own, Object.fromEntries(itsFolder)]) {
    expect(Object.keys(files).filter((name) => name.startsWith('documents/'))).toEqual([
      'documents/MISSING.txt',
      'documents/003-v1-sound.txt',
    ]);
    expect((await faultsOf(files)).split('\n')).toEqual(
      leftOut.map((line) => `The server found this when it made the export: ${line}`),
    );
  }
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
