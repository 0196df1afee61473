import { once } from 'node:events';
import { createServer, connect as dial } from 'node:net';
import { join } from 'node:path';
import { TLSSocket } from 'node:tls';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { createLogger } from '../logger.ts';
import { readSettings } from '../settings/settings.ts';
import { makeCertificate } from '../testing/certificate.ts';
import { createTestDatabase } from '../testing/database.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { reachDatabase } from '../wiring/stores.ts';

const database = await createTestDatabase();
afterAll(database.drop);
const { username, password, hostname, port, pathname } = new URL(database.url);
const login = `postgres://${username}:${password}`;

/** Passes connections on to the test's Postgres, after `open` has had its say. */
async function front(where, open = async (socket) => socket) {
  const server = createServer(async (socket) => {
    const [near, far] = [await open(socket), dial(Number(port), hostname)];
    near.on('error', () => {}).on('close', () => far.destroy());
    near.pipe(far.on('error', () => {})).pipe(near);
  }).listen(where);
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return server.address();
}

/** What the operator is told, if anything. */
async function complaintAbout(url) {
  try {
    const settings = readSettings({ DATABASE_URL: url, DATA_DIR: temporaryFolder() });
    await (await reachDatabase(settings, createLogger('silent'), () => {}, 'test')).close();
    return null;
  } catch (error) {
    expect(error.constructor.name).toBe('SetupError');
    if (password) expect(error.stack).not.toContain(`:${password}@`);
    return error.message;
  }
}

test('a Unix socket works in both of its spellings, and one that is missing is named as such', async () => {
  const folder = temporaryFolder();
  const urls = [`${login}@${pathname}?host=${folder}`, `${login}@${encodeURIComponent(folder)}${pathname}`];
  for (const url of urls) expect(await complaintAbout(url)).toContain('nothing is listening there');
  await front(join(folder, '.s.PGSQL.5432'));
  for (const url of urls) expect(await complaintAbout(url)).toBeNull();
});

test("a host with an authority of its own needs that authority's file, and the message says so", async () => {
  const { key, cert, certFile } = makeCertificate();
  const secure = await front({ host: '127.0.0.1', port: 0 }, async (socket) => {
    await once(socket, 'data');
    socket.write('S');
    return new TLSSocket(socket, { isServer: true, key, cert });
  });
  const url = `${login}@localhost:${secure.port}${pathname}?sslmode=require`;
  expect(await complaintAbout(url)).toMatch(/does not know.*sslrootcert=/);
  expect(await complaintAbout(`${url}&sslrootcert=/no/such.pem`)).toContain('the file /no/such.pem');
  expect(await complaintAbout(`${url}&sslrootcert=${certFile}`)).toBeNull();
});

test('a server that answers with a refusal is not said to be down', async () => {
  const complaint = await complaintAbout(`${login}@${hostname}:${port}/no_such_database`);
  expect(complaint).toMatch(/refused the connection: .*no_such_database.*\. Check DATABASE_URL\.$/);
});

test('a mail server cannot be named without its host', () => {
  expect(() => readSettings({ SMTP_URL: 'smtp://user:secret@/' })).toThrow(/SMTP_URL must look like/);
});
