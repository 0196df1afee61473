import { spawn } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { inspectProcess } from '../processes/inspect-process.js';
import { SetupError } from '../setup-error.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { layoutOf } from './cluster.ts';
import { useLocalPostgres } from './local-postgres.ts';
import { chooseOsUser } from './os-user.ts';
import { findPrograms, installedFolders } from './programs.ts';

const patiently = { timeout: 40_000 };

async function use(dataDir, programFolders) {
  const said = [];
  const postgres = await useLocalPostgres(dataDir, (line) => said.push(line), programFolders);
  onTestFinished(postgres.release);
  return { ...postgres, said };
}

async function query({ url }, text) {
  const client = new pg.Client(url).on('error', () => {});
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

const pidFile = (dataDir) => join(layoutOf(dataDir).cluster, 'postmaster.pid');
const serverPid = (dataDir) => Number.parseInt(readFileSync(pidFile(dataDir), 'utf8'), 10);

/** Another process that counts as a user of the cluster until it is killed. */
async function otherUser(dataDir) {
  const roster = new URL('../processes/roster.js', import.meta.url);
  const script = `(await import('${roster}')).joinRoster(process.argv[1]); console.log('in'); process.stdin.resume();`;
  const child = spawn(process.execPath, ['--input-type=module', '-e', script, layoutOf(dataDir).users]);
  onTestFinished(() => child.kill());
  await once(child.stdout, 'data');
  return async () => {
    child.kill('SIGKILL');
    await once(child, 'exit');
  };
}

/** A server with one row in it, whose only user was killed. */
async function orphanedServer() {
  const dataDir = temporaryFolder();
  const first = await use(dataDir);
  await query(first, "create table kept as select 'deposit' as what");
  const kill = await otherUser(dataDir);
  await first.release();
  await kill();
  return dataDir;
}

describe.each([
  ['whichever PostgreSQL is found', undefined],
  ['the embedded PostgreSQL', []],
])('with %s', (_, folders) => {
  test('a new cluster is UTF-8, checksummed, private, and keeps its data', async () => {
    const parent = temporaryFolder();
    const dataDir = join(parent, 'not yet', 'Peña data');
    const first = await use(dataDir, folders);
    expect(first.said).toEqual([expect.stringMatching(/^Creating a private PostgreSQL \d+ database/)]);
    const settings = await query(first, 'select name, setting from pg_settings');
    expect(Object.fromEntries(settings.map(({ name, setting }) => [name, setting]))).toMatchObject({
      server_encoding: 'UTF8',
      data_checksums: 'on',
      fsync: 'on',
      listen_addresses: '127.0.0.1',
      unix_socket_directories: '',
    });
    const guessed = Object.assign(new URL(first.url), { password: 'postgres' }).href;
    await expect(query({ url: guessed }, 'select 1')).rejects.toThrow('password authentication failed');
    expect([parent, dataDir].map((folder) => statSync(folder).mode & 0o777)).toEqual([0o700, 0o700]);

    await query(first, "create table kept as select lower('PEÑA') as name");
    const pid = serverPid(dataDir);
    await first.release();
    expect(inspectProcess(pid)).toBeUndefined();
    expect(existsSync(pidFile(dataDir))).toBe(false);

    const second = await use(dataDir, folders);
    expect(second.said).toEqual([]);
    expect(await query(second, 'select name from kept')).toEqual([{ name: 'peña' }]);
  });
});

test('users that start together share one server, and the last one stops it', async () => {
  const dataDir = temporaryFolder();
  const users = await Promise.all([use(dataDir), use(dataDir), use(dataDir)]);
  expect(new Set(users.map(({ url }) => url)).size).toBe(1);
  expect(users.flatMap(({ said }) => said)).toHaveLength(1);
  const pid = serverPid(dataDir);

  await Promise.all([users[0].release(), users[1].release()]);
  expect(await query(users[2], 'select 1 as up')).toEqual([{ up: 1 }]);
  await users[2].release();
  expect(inspectProcess(pid)).toBeUndefined();
});

test('a server left by a killed user is adopted and later stopped, but not by a copy of its folder', async () => {
  const dataDir = await orphanedServer();
  const pid = serverPid(dataDir);
  const heir = await use(dataDir);
  expect(serverPid(dataDir)).toBe(pid);

  const copyDir = temporaryFolder();
  await query(heir, 'checkpoint');
  cpSync(layoutOf(dataDir).cluster, layoutOf(copyDir).cluster, { recursive: true });
  // As Node 24's cpSync leaves it.
  chmodSync(layoutOf(copyDir).cluster, 0o755);
  await query(await use(copyDir), 'delete from kept');
  expect(await query(heir, 'select what from kept')).toEqual([{ what: 'deposit' }]);

  await heir.release();
  expect(inspectProcess(pid)).toBeUndefined();
});

test.each([
  ['a zombie', 'sleep 0.1 & echo $!; exec sleep 600', 'zombie'],
  ['another program', 'echo $$; exec sleep 600', 'running'],
])('a killed server is recovered when its id now belongs to %s', async (_, script, state) => {
  const dataDir = await orphanedServer();
  // Postgres disregards the process of another user, so the stand-in runs as the cluster's owner.
  const { uid } = statSync(layoutOf(dataDir).cluster);
  const standIn = spawn('sh', ['-c', script], { uid, cwd: '/' });
  onTestFinished(() => standIn.kill());
  const pid = String((await once(standIn.stdout, 'data'))[0]).trim();
  const currentState = () =>
    process.kill(Number(pid), 0) && (inspectProcess(Number(pid)) ? 'running' : 'zombie');
  await expect.poll(currentState, patiently).toBe(state);

  process.kill(serverPid(dataDir), 'SIGKILL');
  writeFileSync(pidFile(dataDir), readFileSync(pidFile(dataDir), 'utf8').replace(/^\d+/, pid));

  const recovered = await use(dataDir);
  expect(await query(recovered, 'select what from kept')).toEqual([{ what: 'deposit' }]);
  await recovered.release();
  expect(currentState()).toBe(state);
});

test('a server that dies in use comes back at the same address, time after time', async () => {
  const dataDir = temporaryFolder();
  const postgres = await use(dataDir);
  await query(postgres, "create table kept as select 'deposit' as what");
  for (const signal of ['SIGKILL', 'SIGINT']) {
    const pid = serverPid(dataDir);
    process.kill(pid, signal);
    await expect.poll(() => inspectProcess(pid), patiently).toBeUndefined();
    const rows = await vi.waitFor(() => query(postgres, 'select what from kept'), patiently);
    expect(rows).toEqual([{ what: 'deposit' }]);
  }
  expect(postgres.said.filter((line) => line.includes('Starting it again'))).toHaveLength(2);
});

test('a stopped server whose port has been taken moves to another', async () => {
  const dataDir = temporaryFolder();
  const first = await use(dataDir);
  await first.release();
  const squatter = createServer().listen(Number(new URL(first.url).port), '127.0.0.1');
  onTestFinished(() => squatter.close());
  await once(squatter, 'listening');
  expect(await query(await use(dataDir), 'select 1 as up')).toEqual([{ up: 1 }]);
});

test('an interrupted initdb leaves nothing in the way of the next start', async () => {
  const dataDir = temporaryFolder();
  const { home, cluster } = layoutOf(dataDir);
  let lastChild;
  const noteChild = (message) => {
    lastChild = message.process;
  };
  subscribe('child_process', noteChild);
  onTestFinished(() => unsubscribe('child_process', noteChild));
  const interrupted = use(dataDir).catch((error) => error);
  await vi.waitFor(
    () => {
      const draft = readdirSync(home).find((name) => name.startsWith('draft-'));
      statSync(join(home, draft, 'cluster/PG_VERSION'));
    },
    { ...patiently, interval: 5 },
  );
  process.kill(-lastChild.pid, 'SIGKILL');
  expect(await interrupted).toBeInstanceOf(SetupError);
  expect(existsSync(cluster)).toBe(false);

  expect(await query(await use(dataDir), 'select 1 as up')).toEqual([{ up: 1 }]);
  expect(readdirSync(home).filter((name) => name.startsWith('draft-'))).toEqual([]);
});

describe('a plain sentence explains', () => {
  async function complaint(dataDir) {
    const error = await use(dataDir).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(SetupError);
    return error.message;
  }

  test('a cluster of a version that is not installed', async () => {
    const dataDir = temporaryFolder();
    mkdirSync(layoutOf(dataDir).cluster, { recursive: true });
    writeFileSync(join(layoutOf(dataDir).cluster, 'PG_VERSION'), '99\n');
    expect(await complaint(dataDir)).toContain('made by PostgreSQL 99, and only that version can open it');
  });

  test('a data folder that cannot be made', async () => {
    const file = join(temporaryFolder(), 'file');
    writeFileSync(file, '');
    expect(await complaint(file)).toContain('Set DATA_DIR to a folder');
  });

  test('a damaged cluster', async () => {
    const dataDir = temporaryFolder();
    await (await use(dataDir)).release();
    rmSync(join(layoutOf(dataDir).cluster, 'postgresql.conf'));
    expect(await complaint(dataDir)).toMatch(
      /^The database did not start: .*postgresql\.conf.*postgres\.log\.$/,
    );
  });

  test('a cluster that another container is using', async () => {
    const dataDir = temporaryFolder();
    const stranger = join(layoutOf(dataDir).users, 'elsewhere_1_1_1');
    mkdirSync(layoutOf(dataDir).users, { recursive: true });
    writeFileSync(stranger, '');
    const heartbeat = setInterval(() => utimesSync(stranger, new Date(), new Date()), 100);
    onTestFinished(() => clearInterval(heartbeat));
    expect(await complaint(dataDir)).toContain('in use by another container or machine');
  });
});

test('a program that Ctrl-C catches as it starts is started again', async () => {
  const [dataDir, bin] = [temporaryFolder(), temporaryFolder()];
  const osUser = chooseOsUser(layoutOf(dataDir).cluster);
  const real = await findPrograms(
    {
      folders: installedFolders(),
      osUser,
      home: temporaryFolder(),
      major: undefined,
    },
    () => {},
  );
  chmodSync(bin, 0o777);
  for (const name of ['initdb', 'postgres']) {
    const caughtOnce = `mkdir "$0\${1%%=*}" 2>/dev/null && kill -INT $$`;
    writeFileSync(join(bin, name), `#!/bin/sh\n${caughtOnce}\nexec '${real[name]}' "$@"\n`, { mode: 0o755 });
  }
  expect(await query(await use(dataDir, [bin]), 'select 1 as one')).toEqual([{ one: 1 }]);
  expect(readdirSync(bin)).toEqual(
    expect.arrayContaining(['postgres--version', 'initdb--pgdata', 'postgres-D']),
  );
});
