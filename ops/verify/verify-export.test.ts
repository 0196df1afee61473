import { generateKeyPairSync, sign } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { signedBytes } from '#workers/history/signed-file.ts';
import { toSigner } from '#workers/history/signing-key.ts';
import { SetupError } from '../setup-error.ts';
import { startProduct } from '../testing/product.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { readExport } from './read-export.ts';
import { download } from './testing/download.ts';
import { resealing, tamper } from './testing/tamper.ts';
import { exportFaults, logFaultsAgainst } from './verify-export.ts';

const NOT_SIGNED = 'The signature does not match: the file was changed after it was signed.';

let server;
let agent;
let text;

async function exportedContract() {
  const id = await agent.createContract({ buyer_name: 'Nguyễn "Bo": \\' });
  for (const sale_price of [2, 3, 4]) await agent.editContract(id, { sale_price });
  await download(server, agent, id, 'csv');
  return { id, text: String((await download(server, agent, id, 'json')).file) };
}

beforeAll(async () => {
  server = await startProduct({ store: 'postgres' });
  agent = await server.user('agent');
  ({ text } = await exportedContract());
});
afterAll(() => server.stop());

function read(content, folder = temporaryFolder()) {
  const path = join(folder, 'history.json');
  writeFileSync(path, content);
  return readExport(path);
}
const faultsOf = async (content, fingerprint?) => exportFaults(await read(content), fingerprint);

test.each([
  ['as it came', () => text],
  ['with a byte order mark and CRLF', () => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['as UTF-16', () => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['with its letters escaped', () => text.replaceAll('ễ', '\\u1ec5')],
  [
    're-indented, with its names in another order',
    () => JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(text)).reverse()), null, '\t'),
  ],
])('a file verifies when saved %s', async (_how, content) => {
  expect(await faultsOf(content())).toEqual([]);
});

test('a change to any one value of the file is caught', async () => {
  const json = JSON.parse(text);
  const folder = temporaryFolder();
  const seen = new Set();
  async function changeEach(parent, path) {
    for (const [name, value] of Object.entries(parent)) {
      const place = `${path}.${Array.isArray(parent) ? '' : name}`;
      if (value instanceof Object) await changeEach(value, place);
      else if (!seen.has(place)) {
        seen.add(place);
        parent[name] = typeof value === 'number' ? value + 1 : `${value}0`;
        const faults = await read(JSON.stringify(json), folder).then(exportFaults, (error) => error);
        expect(faults instanceof SetupError || faults[0] === NOT_SIGNED, place).toBe(true);
        parent[name] = value;
      }
    }
  }
  await changeEach(json, '');
  expect([...seen]).toEqual(
    expect.arrayContaining([
      '.signature',
      '.history..sentence',
      '.events..data.salePriceCents',
      '.activity..hash',
    ]),
  );
});

test('an edited, removed or reordered event is named, and an added name is caught', async () => {
  const json = JSON.parse(text);
  const [first, second, third, fourth] = json.events;
  const withEvents = (...events) => faultsOf(JSON.stringify({ ...json, events }));
  const says = (problem) => [NOT_SIGNED, expect.stringMatching(problem)];
  expect(await withEvents(first, { ...second, data: {} }, third, fourth)).toEqual(
    says(/version 2 .* was edited/),
  );
  expect(await withEvents(first, third, fourth)).toEqual(says(/version 2 was removed/));
  expect(await withEvents(first, third, second, fourth)).toEqual(says(/version 2 .* was reordered/));
  expect(await withEvents(first, second, third)).toEqual([NOT_SIGNED]);
  for (const added of ['"address": "Elsewhere"', '"approved": true', '"__proto__": {"a": 1}'])
    expect(await faultsOf(text.replace('{', `{${added},`))).toEqual([NOT_SIGNED]);
});

test("a stranger's signature passes only until the office's fingerprint is required", async () => {
  const { signature: _, ...json } = JSON.parse(text);
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const signedAs = (signer) => {
    const forged = { ...json, address: 'Elsewhere', signer };
    return JSON.stringify({
      ...forged,
      signature: sign(null, signedBytes(forged), privateKey).toString('hex'),
    });
  };
  const { fingerprint } = json.signer;
  expect(await faultsOf(text, fingerprint)).toEqual([]);
  expect(await faultsOf(signedAs(toSigner(publicKey)))).toEqual([]);
  expect(await faultsOf(signedAs(toSigner(publicKey)), fingerprint)).toEqual([
    expect.stringMatching(/another key/),
  ]);
  expect(await faultsOf(signedAs({ ...toSigner(publicKey), fingerprint }), fingerprint)).toEqual([
    NOT_SIGNED,
  ]);
});

test.each([
  [''],
  ['null'],
  ['[]'],
  ['{"format": 1}'],
  ['%PDF-1.3\n\xff'],
  ['{"format": "closing-countdown-history", "ev'],
])('a file that holds %j gets a plain sentence', (content) =>
  expect(read(content)).rejects.toThrow(/history.json is not a signed Closing Countdown history/),
);

test('an earlier export catches a log that was cut short or rewritten with fresh hashes, and allows new events', async () => {
  const { store } = server.product.deps;
  const exported = await exportedContract();
  const stream = `contract-${exported.id}`;
  const file = await read(exported.text);
  await agent.editContract(exported.id, { sale_price: 5 });
  expect(await logFaultsAgainst(file, store)).toEqual([]);

  await tamper(server.db, `delete from events where stream = '${stream}' and version > 3`);
  const cut = `In the live log, ${stream}: version 4 was removed, according to the export.`;
  expect(await logFaultsAgainst(file, store)).toEqual([cut]);

  await tamper(server.db, resealing(await store.readStream(stream), 2, { salePriceCents: 9 }));
  expect(await logFaultsAgainst(file, store)).toEqual([
    expect.stringMatching(/version 2 .* was rewritten with a fresh hash/),
    expect.stringMatching(/version 3 .* was rewritten with a fresh hash/),
    cut,
  ]);

  // Its chain is whole, so only what the server signed with it can give it away.
  const { file: later } = await download(server, agent, exported.id, 'json');
  expect(await faultsOf(later)).toEqual([
    expect.stringMatching(/^The server found .* versions 4 to 5 were removed/),
  ]);
});
