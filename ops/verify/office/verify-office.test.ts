import { strFromU8, unzipSync, zipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { documentsOf } from '../../testing/documents.ts';
import { startProduct } from '../../testing/product.ts';
import { download } from '../testing/download.ts';
import { isOfficeExport } from './read-office.ts';
import { downloadOffice, faultsAt, savedZip } from './testing/office-zip.ts';

const [FIRST, SECOND] = ['files/2027-0001', 'files/2027-0002'];
const OFFER = `${FIRST}/documents/001-v1-Offer.pdf`;
const ACCENTED = `${SECOND}/documents/001-v1-Peña 王.txt`;
const forged = Buffer.from('forged');

let server;
let zip;
let entries;
let earlier;
let oneContract;
beforeAll(async () => {
  server = await startProduct({ clock: () => '2027-03-10T19:00:00.000Z' });
  const broker = await server.user('broker');
  await broker.post('/brokerage', { name: 'Sample Realty' });
  const ids = [await broker.createContract(), await broker.createContract()];
  earlier = unzipSync((await downloadOffice(server, broker)).file);
  await documentsOf(server, broker, ids[0]).upload('offer');
  await documentsOf(server, broker, ids[1]).upload('note', { name: 'Peña 王.txt' });
  zip = (await downloadOffice(server, broker)).file;
  entries = unzipSync(zip);
  oneContract = (await download(server, broker, ids[0], 'zip')).file;
});
afterAll(() => server.stop());

const faultsOf = (changed) => faultsAt(savedZip(changed));
const renamed = (rename) =>
  Object.fromEntries(Object.entries(entries).map(([name, bytes]) => [rename(name), bytes]));
const inFolder = (all, folder) => Object.entries(all).filter(([name]) => name.startsWith(folder));
const without = (folder) => ({
  ...entries,
  ...Object.fromEntries(inFolder(entries, folder).map(([name]) => [name, undefined])),
});

test('any one file that is altered or removed is named', async () => {
  const { 'index.json': _, ...signed } = entries;
  expect(Object.keys(signed)).toEqual(
    expect.arrayContaining([OFFER, ACCENTED, 'transaction-log.csv', 'brokerage.json']),
  );
  for (const name of Object.keys(signed)) {
    const shown = name.replace(/^(files\/[^/]+)\//, '$1: ');
    const altered = Buffer.concat([entries[name], Buffer.from(' ')]);
    expect(await faultsOf({ ...entries, [name]: altered })).toEqual([
      expect.stringContaining(`${shown} was altered`),
    ]);
    expect(await faultsOf({ ...entries, [name]: undefined })).toEqual([
      expect.stringContaining(`${shown} is missing`),
    ]);
  }
});

test.each([
  'note.txt',
  `${FIRST}/documents/002-v1-Waiver.pdf`,
  'files/2027-0003/history.json',
  '__MACOSX/Waiver.pdf',
])('an added %s is named', async (name) => {
  expect(await faultsOf({ ...entries, [name]: forged })).toEqual([
    expect.stringContaining(`${name.replace(`${FIRST}/`, '')} is in the zip, but`),
  ]);
});

test('a contract that is removed, or swapped for its own earlier export, is named', async () => {
  expect(await faultsOf(without(FIRST))).toEqual([`${FIRST}: the whole folder is missing from the zip.`]);
  expect(await faultsOf({ ...without(FIRST), ...Object.fromEntries(inFolder(earlier, FIRST)) })).toEqual([
    expect.stringContaining(`${FIRST}: history.json was altered`),
  ]);
});

test('the index cannot be made to agree, or be left out', async () => {
  const index = JSON.parse(strFromU8(entries['index.json']));
  const shorter = Buffer.from(JSON.stringify({ ...index, contracts: index.contracts.slice(1) }));
  expect(await faultsOf({ ...without(FIRST), 'index.json': shorter })).toEqual([
    expect.stringContaining('index.json was changed after it was signed'),
  ]);
  const bare = savedZip(without('index.json'));
  expect(await isOfficeExport(bare)).toBe(true);
  await expect(faultsAt(bare)).rejects.toThrow('index.json is missing');
});

test('the signer can be required', async () => {
  const { fingerprint } = (await server.anonymous.get('/signing-key')).body;
  expect(await faultsAt(savedZip(zip), { fingerprint })).toEqual([]);
  expect(await faultsAt(savedZip(zip), { fingerprint: '0'.repeat(64) })).toEqual([
    expect.stringContaining('signed by another key'),
  ]);
});

test('a zip that was unpacked and zipped again as macOS or Windows does it reads like the first', async () => {
  const asMacOS = {
    'office/': new Uint8Array(),
    ...renamed((name) => `office/${name.normalize('NFD')}`),
    'office/files/.DS_Store': forged,
    '__MACOSX/office/._index.json': forged,
  };
  const asWindows = {
    ...renamed((name) =>
      `Audit/office (1)/${name.replace('ñ', '¤').replace('王', '_')}`.replaceAll('/', '\\'),
    ),
    'Audit\\office (1)\\files\\2027-0001\\documents\\Thumbs.db': forged,
  };
  expect(await faultsOf(asMacOS)).toEqual([]);
  expect(await faultsOf(asWindows)).toEqual([]);
  expect(await faultsOf({ ...asMacOS, [`office/${OFFER}`]: forged })).toEqual([
    expect.stringContaining('Offer.pdf was altered'),
  ]);
});

test('a zip that cannot be read says why', async () => {
  await expect(faultsOf(zip.subarray(0, -30))).rejects.toThrow('damaged or cut short');
  // Windows packs large folders with Deflate64, which is method 9.
  const deflate64 = Buffer.from(zipSync(entries));
  deflate64.writeUInt16LE(9, deflate64.lastIndexOf('PK\x01\x02') + 10);
  await expect(faultsOf(deflate64)).rejects.toThrow('a kind of compression that cannot be read');
  await expect(isOfficeExport(savedZip({ 'office.zip': zip }))).rejects.toThrow('holds only another zip');
});

test("a contract's own zip is not taken for an office's", async () => {
  expect(await isOfficeExport(savedZip(oneContract))).toBe(false);
});
