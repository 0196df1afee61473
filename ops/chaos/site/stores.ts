import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { say } from '../../cli/console.ts';
import { createCluster, layoutOf } from '../../local-postgres/cluster.ts';
import { findFreePort } from '../../local-postgres/free-port.ts';
import { chooseOsUser, type OsUser } from '../../local-postgres/os-user.ts';
import { startPostmaster } from '../../local-postgres/postmaster.ts';
import { findPrograms, installedFolders } from '../../local-postgres/programs.ts';
import { inspectProcess } from '../../processes/inspect-process.js';
import { waitUntil } from '../waiting.ts';
import { answersOk, startProgram } from './programs.ts';
import { type Service, type Started, supervise } from './supervise.ts';

export interface Store extends Service {
  port: number;
  osUser: OsUser;
  /** Its address, through a relay's port or its own. */
  urlAt(port: number): string;
}

interface StorePlace {
  disk: string;
  logs: string;
  onCrash(name: string): void;
}

/** A cluster made and run as the product's private one is: with fsync and checksums on. */
export async function startPostgres({ disk, logs, onCrash }: StorePlace): Promise<Store> {
  const layout = { ...layoutOf(disk), log: join(logs, 'postgres.log') };
  mkdirSync(layout.home);
  const osUser = chooseOsUser(layout.cluster);
  const programs = await findPrograms(
    {
      folders: installedFolders(),
      osUser,
      home: layout.home,
      major: undefined,
    },
    say,
  );
  await createCluster(layout, programs, osUser);
  const password = readFileSync(layout.password, 'utf8');
  const port = await findFreePort();

  const service = supervise({
    name: 'postgres',
    async start(): Promise<Started> {
      const { pid } = await startPostmaster(layout, programs, osUser, async () => port);
      const gone = waitUntil(() => !inspectProcess(pid), Number.POSITIVE_INFINITY);
      return { pid, ended: gone.then(() => 'ended') };
    },
    stopSignal: 'SIGQUIT',
    onCrash: () => onCrash('postgres'),
  });

  return {
    ...service,
    port,
    osUser,
    urlAt: (at) => `postgres://postgres:${password}@127.0.0.1:${at}/postgres?sslmode=disable`,
    async stop(): Promise<void> {
      // Only a restarted server frees the shared memory that a killed one left.
      await waitUntil(() => service.pid() !== undefined, 10_000);
      await service.stop();
    },
  };
}

/** `command` is a shell command that stays in the foreground. It gets a port and a folder as two more arguments. */
export async function startEventStoreDb(
  command: string,
  { disk, logs, onCrash }: StorePlace,
): Promise<Store> {
  const port = await findFreePort();
  const program = {
    command: 'sh',
    args: ['-c', `exec ${command} "$@"`, 'sh', String(port), join(disk, 'eventstoredb')],
    env: { TMPDIR: disk },
    cwd: process.cwd(),
    log: join(logs, 'eventstoredb.log'),
  };
  const service = supervise({
    name: 'eventstoredb',
    start: (stopping) =>
      startProgram(program, () => answersOk(`http://127.0.0.1:${port}/health/live`), stopping),
    stopSignal: 'SIGKILL',
    onCrash: () => onCrash('eventstoredb'),
  });
  return { ...service, port, osUser: undefined, urlAt: (at) => `esdb://127.0.0.1:${at}?tls=false` };
}
