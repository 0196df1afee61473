// Finding, starting and stopping the server of one cluster. The caller holds the cluster's lock.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode } from '../error-code.js';
import { inspectProcess } from '../processes/inspect-process.js';
import { SetupError } from '../setup-error.ts';
import type { Layout } from './cluster.ts';
import { launch, type OsUser } from './os-user.ts';
import type { Programs } from './programs.ts';
import { markLog } from './server-log.ts';
import { isStray } from './stray-signal.ts';

interface Postmaster {
  pid: number;
  port: number;
  ready: boolean;
}

const pollMs = 20;
/** How long a killed server's backends get to notice and exit. */
const lingerMs = 30_000;

/** The server that is running on the cluster, whatever a stale or copied postmaster.pid claims. */
export function findPostmaster({ cluster }: Layout): Postmaster | undefined {
  const lines = readPidFile(cluster).split('\n');
  const pid = Number(lines[0]);
  const server = inspectProcess(pid);
  if (!server) return undefined;
  const command = `${server.command.trim()} `;
  // The second form is a server that the operator started with pg_ctl.
  if (!command.includes(`${clusterName(cluster)} `) && !command.includes(`-D ${cluster} `)) return undefined;
  return { pid, port: Number(lines[3]), ready: lines[7]?.trim() === 'ready' };
}

function readPidFile(cluster: string): string {
  try {
    return readFileSync(join(cluster, 'postmaster.pid'), 'utf8');
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return '';
    throw error;
  }
}

/** Appears in the server's command line. It stays the same if the folder is moved, but not if copied. */
function clusterName(cluster: string): string {
  const { dev, ino } = statSync(cluster, { bigint: true });
  return `closing-countdown-${dev}-${ino}`;
}

/** Waits while a server is starting or stopping, and returns it if it ends up ready. */
export async function settledPostmaster(layout: Layout): Promise<Postmaster | undefined> {
  for (;;) {
    const found = findPostmaster(layout);
    if (!found || found.ready) return found;
    await sleep(pollMs);
  }
}

export async function startPostmaster(
  layout: Layout,
  programs: Programs,
  osUser: OsUser,
  choosePort: () => Promise<number>,
): Promise<Postmaster> {
  const deadline = Date.now() + lingerMs;
  for (;;) {
    // Postgres would mistake a zombie or a reused pid for a live server. Deleting the file is safe: Postgres
    // still refuses to start while any process holds the cluster's shared memory.
    rmSync(join(layout.cluster, 'postmaster.pid'), { force: true });
    const complaint = markLog(layout.log);
    const port = await choosePort();
    const server = launch({
      program: programs.postgres,
      osUser,
      folder: layout.cluster,
      log: layout.log,
      args: (folder) => ['-D', folder, ...serverSettings(layout, port)],
    });
    await once(server, 'spawn');
    server.unref();
    while (server.exitCode === null && server.signalCode === null) {
      const found = findPostmaster(layout);
      if (found?.ready) return found;
      await sleep(pollMs);
    }
    const passing =
      isStray(server.signalCode) ||
      /shared memory block .* still in use|could not create any TCP/.test(complaint());
    if (!passing || Date.now() > deadline) {
      throw new SetupError(`The database did not start: ${complaint()}. See ${layout.log}.`);
    }
    await sleep(10 * pollMs);
  }
}

function serverSettings({ cluster }: Layout, port: number): string[] {
  return Object.entries({
    cluster_name: clusterName(cluster),
    port,
    listen_addresses: '127.0.0.1',
    unix_socket_directories: '',
    fsync: 'on',
    max_connections: 200,
    // A failed statement and its details can hold a code or a token.
    log_min_error_statement: 'panic',
    log_error_verbosity: 'terse',
    log_checkpoints: 'off',
  }).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
}

/** A fast shutdown: it ends the sessions and writes a checkpoint. */
export async function stopPostmaster({ pid }: Postmaster): Promise<void> {
  const started = inspectProcess(pid)?.started;
  try {
    interrupt(pid);
  } catch (error) {
    if (inspectProcess(pid)) throw error;
  }
  while (started !== undefined && inspectProcess(pid)?.started === started) await sleep(pollMs);
}

function interrupt(pid: number): void {
  if (process.platform !== 'win32') return void process.kill(pid, 'SIGINT');
  // Windows has no signals: Node would end the process outright, while pg_ctl can ask it to stop.
  const [, quoted, bare = ''] = /^"([^"]+)"|^(\S+)/.exec(inspectProcess(pid)?.command ?? '') ?? [];
  execFileSync(join(dirname(quoted ?? bare), 'pg_ctl.exe'), ['kill', 'INT', String(pid)]);
}
