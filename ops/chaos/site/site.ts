import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { type Connection, connect } from '../../database/connect.ts';
import { findFreePort } from '../../local-postgres/free-port.ts';
import { createLogger } from '../../logger.ts';
import { SetupError } from '../../setup-error.ts';
import { waitUntil } from '../waiting.ts';
import { type Disk, openDisk } from './disk.ts';
import { type MailServer, startMailServer } from './mail-server.ts';
import { answersOk, type Finished, type Program, runProgram, startProgram } from './programs.ts';
import { type Receiver, startReceiver } from './receiver.ts';
import { type Relay, startRelay } from './relay.ts';
import { type Store, startEventStoreDb, startPostgres } from './stores.ts';
import { type Service, supervise } from './supervise.ts';

/** From dist/chaos/, where this runs. */
const COMMAND = resolve(import.meta.dirname, '../../ops/launcher/closing-countdown.js');
const START_WITHIN_MS = 120_000;

export interface SiteOptions {
  eventStoreCommand: string | undefined;
  tmpfs: boolean;
  logs: string | undefined;
  /** In megabytes. Without it, Node chooses by the machine's memory. */
  heap: number | undefined;
  /** The product's settings, other than the stores' addresses. */
  settings: Record<string, string>;
}

/** One `closing-countdown serve`, with its own relays to the stores. */
export interface Server extends Service {
  /** Where it answers /api/health, with no relay in between. */
  url: string;
  toPostgres: Relay;
  toEventStore: Relay | undefined;
}

interface ApiServer extends Server {
  fromClients: Relay;
}

/** An installation of the product, all on loopback and in one temporary folder. */
export interface Site {
  apis: ApiServer[];
  workers: Server[];
  /** Each process once, though one is both an API and a worker. */
  servers: Server[];
  /** The process that runs the slow jobs, by clocks that count from `began`. */
  clockwork: Service;
  began: number;
  /** For the run's own files. It is never filled. */
  folder: string;
  postgres: Store;
  eventStore: Store | undefined;
  services: Service[];
  mail: MailServer;
  receiver: Receiver;
  disk: Disk;
  /** The run's own direct connection to Postgres. */
  database: Connection;
  /** What a command needs to reach the stores with no relay. */
  env: Record<string, string>;
  command(...args: string[]): Promise<Finished>;
  /** A command on other stores. */
  commandWith(env: Record<string, string>, ...args: string[]): Promise<Finished>;
  crashes: string[];
  /** The stores that ended by themselves, as one may on a full disk. */
  storeExits: string[];
}

export type Undo = () => unknown;

/** Pushes a clean-up step to `undo` for each resource, so that a failed start can be cleaned up too. */
export async function startSite(options: SiteOptions, undo: Undo[], stop: AbortSignal): Promise<Site> {
  const folder = await mkdtemp(join(tmpdir(), 'closing-countdown-chaos-'));
  undo.push(() => rm(folder, { recursive: true, force: true, maxRetries: 10 }));
  const logs = resolve(options.logs ?? join(folder, 'logs'));
  await mkdir(logs, { recursive: true });
  const disk = await openDisk(join(folder, 'disk'), options.tmpfs);
  undo.push(disk.remove);

  async function serving(...services: Service[]): Promise<void> {
    for (const { name, pid, complaint } of services) {
      await waitUntil(() => pid() !== undefined || complaint() !== '', START_WITHIN_MS, stop);
      stop.throwIfAborted();
      if (pid() === undefined) throw new SetupError(`${name} did not start. It ${complaint()}`);
    }
  }

  const crashes: string[] = [];
  const storeExits: string[] = [];
  const place = { disk: disk.folder, logs, onCrash: (name: string): unknown => storeExits.push(name) };
  const postgres = await startPostgres(place);
  undo.push(postgres.stop);
  const eventStore = options.eventStoreCommand
    ? await startEventStoreDb(options.eventStoreCommand, place)
    : undefined;
  if (eventStore) undo.push(eventStore.stop);
  const stores = eventStore ? [postgres, eventStore] : [postgres];
  await serving(...stores);
  const database = connect(postgres.urlAt(postgres.port), createLogger('silent'));
  undo.push(database.close);
  const mail = await startMailServer();
  undo.push(mail.close);
  const receiver = await startReceiver();
  undo.push(receiver.close);

  const envVia = (toPostgres?: Relay, toEventStore?: Relay): Record<string, string> => ({
    ...options.settings,
    ...(options.heap && { NODE_OPTIONS: `--max-old-space-size=${options.heap}` }),
    DATA_DIR: join(disk.folder, 'data'),
    DATABASE_URL: postgres.urlAt((toPostgres ?? postgres).port),
    ...(eventStore && { EVENTSTORE_URL: eventStore.urlAt((toEventStore ?? eventStore).port) }),
  });
  const product = (name: string, args: string[], env: Record<string, string>): Program => ({
    command: process.execPath,
    args: [COMMAND, ...args],
    env,
    cwd: folder,
    log: join(logs, `${name}.log`),
  });

  async function relayTo(port: number): Promise<Relay> {
    const relay = await startRelay(port);
    undo.push(relay.close);
    return relay;
  }

  async function startServer(name: string, role?: 'api' | 'worker'): Promise<Server> {
    const port = await findFreePort();
    const url = `http://127.0.0.1:${port}`;
    const toPostgres = await relayTo(postgres.port);
    const toEventStore = eventStore && (await relayTo(eventStore.port));
    const program = product(name, ['serve', ...(role ? ['--only', role] : [])], {
      ...envVia(toPostgres, toEventStore),
      [role === 'worker' ? 'METRICS_PORT' : 'PORT']: String(port),
      SMTP_URL: `smtp://127.0.0.1:${mail.port}?name=${name}`,
      WEBHOOK_PRIVATE_HOSTS: receiver.host,
    });
    const service = supervise({
      name,
      start: (stopping) => startProgram(program, () => answersOk(`${url}/api/health`), stopping),
      stopSignal: 'SIGKILL',
      onCrash: (how) => crashes.push(`${name} ${how}`),
    });
    undo.push(service.stop);
    return { ...service, url, toPostgres, toEventStore };
  }

  async function startApi(name: string, role?: 'api'): Promise<ApiServer> {
    const server = await startServer(name, role);
    return { ...server, fromClients: await relayTo(Number(new URL(server.url).port)) };
  }

  // One process has both roles, as a plain `serve` does. Its projector takes its own appends from memory.
  const [both, api, worker] = [
    await startApi('both'),
    await startApi('api', 'api'),
    await startServer('worker', 'worker'),
  ];
  await serving(both, api, worker);

  const began = Date.now();
  const slowJobs: Program = {
    ...product('clockwork', [], {
      ...envVia(worker.toPostgres, worker.toEventStore),
      SMTP_URL: `smtp://127.0.0.1:${mail.port}`,
    }),
    args: [resolve(import.meta.dirname, 'main.js'), '--clockwork', String(began)],
  };
  const clockwork = supervise({
    name: 'clockwork',
    start: (stopping) => startProgram(slowJobs, async () => true, stopping),
    stopSignal: 'SIGKILL',
    // Nothing shows when it is ready, and it ends if it starts while a store is down.
    onCrash: () => {},
  });
  undo.push(clockwork.stop);

  return {
    apis: [both, api],
    workers: [both, worker],
    servers: [both, api, worker],
    clockwork,
    began,
    folder,
    postgres,
    eventStore,
    services: [...stores, both, api, worker, clockwork],
    mail,
    receiver,
    disk,
    database,
    env: envVia(),
    command: (...args) => runProgram(product('commands', args, envVia()), stop),
    commandWith: (env, ...args) =>
      runProgram(product('commands', args, { ...options.settings, ...env }), stop),
    crashes,
    storeExits,
  };
}
