import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { readStamp, requestStamp } from '#workers/audit/seals/timestamp.ts';
import { withSignature } from '#workers/history/signed-file.ts';
import { loadExportKey } from '#workers/history/signing-key.ts';
import { waitForMail } from '#workers/outbox/testing/mail-folder.ts';
import { startProduct } from '../../testing/product.ts';
import { temporaryFolder } from '../../testing/temporary-folder.ts';
import { startAuthority } from './testing/authority.ts';
import { dropSeal, openOffice, runDailySeals, sealNow, verifySeal } from './testing/sealed-office.ts';

const folder = mkdtempSync(join(tmpdir(), 'closing-countdown-authority-'));
let authority;
let server;
let broker;
let behindMs;

beforeAll(async () => {
  authority = await startAuthority(folder);
  const clock = () => new Date(Date.now() - (behindMs ?? 0)).toISOString();
  server = await startProduct({ env: { TIMESTAMP_URL: authority.url }, clock });
  ({ broker } = await openOffice(server));
});
beforeEach(() => {
  authority.answer = authority.honestly;
  behindMs = 0;
});
afterAll(async () => {
  await server.stop();
  authority.stop();
  rmSync(folder, { recursive: true });
});

test('a seal is stamped, and the commands in the manual check the stamp', async () => {
  const seal = await sealNow(broker);
  const { body } = await dropSeal(server, broker, seal);
  expect(body).toMatchObject({ intact: true, stamp: { authority: 'Made-up Authority' } });
  expect((await broker.get('/brokerage/seals')).body.Items[0].stamp).toBe('stamped');

  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'authority.pem'), readFileSync(authority.certificate));
  const manual = readFileSync(new URL('../../../docs/audit.md', import.meta.url), 'utf8');
  const [, commands] = /```sh\n([^`]*openssl ts -verify[^`]*)```/.exec(manual);
  function followManual(file) {
    writeFileSync(join(cwd, 'seal.json'), JSON.stringify(file));
    return execFileSync('sh', ['-ec', commands], { cwd, encoding: 'utf8', stdio: 'pipe' });
  }
  expect(followManual(seal)).toContain('Verification: OK');
  expect(() => followManual({ ...seal, hash: '0'.repeat(64) })).toThrow(/imprint mismatch/);
  const text = execFileSync('openssl', ['ts', '-reply', '-in', 'seal.tsr', '-text'], { cwd, stdio: 'pipe' });
  expect(new Date(/Time stamp: (.*)/.exec(text)[1]).toISOString()).toBe(body.stamp.at);
});

test('an authority with an elliptic key will do', async () => {
  const other = await startAuthority(temporaryFolder(), [
    '-newkey',
    'ec',
    '-pkeyopt',
    'ec_paramgen_curve:P-384',
  ]);
  onTestFinished(other.stop);
  const stamp = await requestStamp(other.url, Buffer.from('these'));
  expect(await readStamp(stamp, Buffer.from('these'))).toMatchObject({ authority: 'Made-up Authority' });
  expect(await readStamp(stamp, Buffer.from('others'))).toBeUndefined();
});

const withBadSignature = (reply) => Buffer.concat([reply.subarray(0, -1), Buffer.of(reply.at(-1) ^ 1)]);

test.each([
  ['hangs up', (response) => response.destroy()],
  ['answers 503', (response) => response.writeHead(503).end()],
  ['answers with a page', (response) => response.end('<html>Log in</html>')],
  ['refuses', (response) => response.end(Buffer.from('30053003020102', 'hex'))],
  ['signs wrongly', (response, reply) => response.end(withBadSignature(reply))],
])('an authority that %s loses no seal', async (_name, answer) => {
  authority.answer = answer;
  const seal = await sealNow(broker);
  expect(seal.timestamp).toBeNull();
  expect((await dropSeal(server, broker, seal)).body).toMatchObject({ intact: true, stamp: null });
  expect((await broker.get('/brokerage/seals')).body.Items[0].stamp).toBe('failed');
});

test('the daily mail says that the stamp is missing', async () => {
  authority.answer = (response) => response.destroy();
  await runDailySeals(server);
  const mail = await waitForMail(server.mailFolder, broker.email, { subject: /^Seal/ });
  expect(mail.text).toContain('The timestamp authority gave no stamp');
});

test("another seal's stamp is caught, even under the server's signature", async () => {
  const [{ timestamp }, { signature: _, ...second }] = [await sealNow(broker), await sealNow(broker)];
  const file = Buffer.from(withSignature({ ...second, timestamp }, await loadExportKey(server.db)));
  expect(await verifySeal(server, file)).toMatchObject([
    { problem: 'The stamp is not valid for this seal.' },
  ]);
});

test('a seal that was made long after the time that it claims is caught', async () => {
  behindMs = 2 * 3_600_000;
  const { broker: own } = await openOffice(server);
  expect(await verifySeal(server, await sealNow(own))).toMatchObject([
    { kind: 'timestamp', problem: expect.stringContaining('was stamped only at') },
  ]);
});
