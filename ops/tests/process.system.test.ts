import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { ensureBuilt } from '../build/build.js';
import { layoutOf } from '../local-postgres/cluster.ts';
import { findFreePort } from '../local-postgres/free-port.ts';
import { findPostmaster } from '../local-postgres/postmaster.ts';
import { inspectProcess } from '../processes/inspect-process.js';
import { startCommand } from '../testing/command.ts';
import { createTestDatabase } from '../testing/database.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';

beforeAll(ensureBuilt, 300_000);

async function serve(settings) {
  const command = startCommand(['serve'], settings);
  const url = await command.prints(/http:\/\/127\.0\.0\.1:\d+/);
  return { ...command, url, health: async () => (await fetch(`${url}/api/health`)).status };
}

const postgresPid = (dataDir) => findPostmaster(layoutOf(dataDir))?.pid;

function expectShutDown(dataDir) {
  const { cluster, log } = layoutOf(dataDir);
  expect(existsSync(join(cluster, 'postmaster.pid'))).toBe(false);
  expect(readFileSync(log, 'utf8')).toMatch(/database system is shut down\n$/);
}

const [email, password] = ['dana@example.com', 'Made-up-passw0rd!'];
const signUp = ({ url }) => callIdentity(url, 'SignUp', { Username: email, Password: password });
const signIn = ({ url }) =>
  callIdentity(url, 'InitiateAuth', {
    AuthFlow: 'USER_PASSWORD_AUTH',
    AuthParameters: { USERNAME: email, PASSWORD: password },
  });

async function callIdentity(url, operation, body) {
  const { identity } = await (await fetch(`${url}/api/config`)).json();
  const response = await fetch(`${url}/identity/`, {
    method: 'POST',
    headers: {
      'content-type': 'application/x-amz-json-1.1',
      'x-amz-target': `AWSCognitoIdentityProviderService.${operation}`,
    },
    body: JSON.stringify({ ClientId: identity.clientId, ...body }),
  });
  return response.json();
}

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])(
  'serves everything on one port, until %s stops it all',
  async (signal) => {
    const DATA_DIR = join(temporaryFolder(), 'new');
    const server = await serve({ DATA_DIR });
    expect(await server.health()).toBe(200);
    expect(await (await fetch(server.url)).text()).toContain('<title>Closing Countdown');
    const postgres = postgresPid(DATA_DIR);
    expect(inspectProcess(postgres)).toBeDefined();

    // Under npm each signal comes twice.
    server.signal(signal);
    server.signal(signal);
    const { exitCode, stdout, stderr } = await server.finished;
    expect(exitCode).toBe(0);
    expect(stdout + stderr).not.toMatch(/lost a database connection|"level":[56]0/);
    expect(inspectProcess(postgres)).toBeUndefined();
    expectShutDown(DATA_DIR);
  },
);

test.each([
  ['serve', 0],
  ['remind', 130],
])('Ctrl-C during the first start of %s leaves no Postgres behind', async (name, exitCode) => {
  const DATA_DIR = temporaryFolder();
  const command = startCommand([name], { DATA_DIR });
  await command.prints(/Creating a private PostgreSQL/);
  command.signal('SIGINT');
  expect(await command.finished).toMatchObject({ exitCode });
  expectShutDown(DATA_DIR);
});

test('remind works alone and beside a server, and stops Postgres only when alone', async () => {
  const DATA_DIR = temporaryFolder();
  expect(await startCommand(['remind'], { DATA_DIR }).finished).toMatchObject({ exitCode: 0 });
  expectShutDown(DATA_DIR);

  const server = await serve({ DATA_DIR });
  const postgres = postgresPid(DATA_DIR);
  expect(await startCommand(['remind'], { DATA_DIR }).finished).toMatchObject({ exitCode: 0 });
  expect(postgresPid(DATA_DIR)).toBe(postgres);
  expect(await server.health()).toBe(200);
});

test('servers that start together on a new data folder share it', async () => {
  const DATA_DIR = temporaryFolder();
  const [first, second] = await Promise.all([serve({ DATA_DIR }), serve({ DATA_DIR })]);
  first.signal('SIGINT');
  await first.finished;
  expect(await second.health()).toBe(200);
  second.signal('SIGINT');
  await second.finished;
  expectShutDown(DATA_DIR);
});

test.each([
  ['the server', false],
  ['the server and Postgres', true],
])('after a SIGKILL of %s, the next start has lost nothing', async (_, killPostgres) => {
  const DATA_DIR = temporaryFolder();
  const killed = await serve({ DATA_DIR });
  await signUp(killed);
  killed.signal('SIGKILL');
  await killed.finished;
  if (killPostgres) process.kill(postgresPid(DATA_DIR), 'SIGKILL');

  const server = await serve({ DATA_DIR });
  expect(await signIn(server)).toMatchObject({ __type: 'UserNotConfirmedException' });
  server.signal('SIGINT');
  await server.finished;
  expectShutDown(DATA_DIR);
});

test('a running server outlives a SIGKILL of its Postgres', async () => {
  const DATA_DIR = temporaryFolder();
  const server = await serve({ DATA_DIR });
  process.kill(postgresPid(DATA_DIR), 'SIGKILL');
  await server.prints(/Starting it again/);
  await expect.poll(server.health, { timeout: 40_000 }).toBe(200);
});

test('with DATABASE_URL, no private Postgres is made', async () => {
  const database = await createTestDatabase();
  onTestFinished(database.drop);
  const DATA_DIR = join(temporaryFolder(), 'new');
  const server = await serve({ DATA_DIR, DATABASE_URL: database.url });
  expect(await server.health()).toBe(200);
  expect(existsSync(layoutOf(DATA_DIR).home)).toBe(false);
});

describe('a plain sentence and a failing exit code answer', () => {
  async function complaint(args, settings, cwd) {
    const { exitCode, stdout, stderr } = await startCommand(args, settings, cwd).finished;
    expect(exitCode).toBeGreaterThan(0);
    expect(stdout + stderr).not.toMatch(/\bat .*:\d+:\d+|hunter2/);
    return stderr;
  }

  test('a taken port', async () => {
    const squatter = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => squatter.close());
    await once(squatter, 'listening');
    const [DATA_DIR, PORT] = [temporaryFolder(), String(squatter.address().port)];
    expect(await complaint(['serve'], { DATA_DIR, PORT })).toMatch(new RegExp(`${PORT}.*(in use|taken)`));
    expect(postgresPid(DATA_DIR)).toBeUndefined();
  });

  test('bad settings, in the environment and in .env', async () => {
    const folder = temporaryFolder();
    writeFileSync(join(folder, '.env'), 'SMTP_URL=me:hunter2@host\n');
    const said = await complaint(['serve'], { DATA_DIR: folder, PORT: 'eighty' }, folder);
    expect(said).toMatch(/^PORT must .*\nSMTP_URL must .*\n$/);
  });

  test.each(['serve', 'remind'])('a database that is down, to %s', async (name) => {
    const DATABASE_URL = `postgres://me:hunter2@127.0.0.1:${await findFreePort()}/closings`;
    expect(await complaint([name], { DATA_DIR: temporaryFolder(), DATABASE_URL })).toContain('DATABASE_URL');
  });

  test('a database that does not exist', async () => {
    const DATABASE_URL = Object.assign(new URL(process.env.TEST_DATABASE_URL), { pathname: '/absent' }).href;
    expect(await complaint(['serve'], { DATA_DIR: temporaryFolder(), DATABASE_URL })).toContain('absent');
  });
});
