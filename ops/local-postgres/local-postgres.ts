import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { withLock } from '../processes/lock.js';
import { joinRoster, type Membership } from '../processes/roster.js';
import { SetupError } from '../setup-error.ts';
import { chownTo, clusterVersion, createCluster, type Layout, layoutOf, tightenMode } from './cluster.ts';
import { findFreePort, isFree } from './free-port.ts';
import { chooseOsUser } from './os-user.ts';
import { findPostmaster, settledPostmaster, startPostmaster, stopPostmaster } from './postmaster.ts';
import { findPrograms, installedFolders } from './programs.ts';
import { watchServer } from './watch.ts';

interface LocalPostgres {
  url: string;
  /** Stops the server, unless another process is still using it. */
  release(): Promise<void>;
}

type Say = (line: string) => void;

/**
 * Shares the private Postgres in `dataDir` with any other process that uses it: creates it, starts it or
 * adopts it as needed, and starts it again on the same port if it dies.
 */
export async function useLocalPostgres(
  dataDir: string,
  say: Say,
  programFolders: readonly string[] = installedFolders(),
): Promise<LocalPostgres> {
  try {
    mkdirSync(layoutOf(dataDir).home, { recursive: true, mode: 0o700 });
    return await share(layoutOf(realpathSync(dataDir)), say, programFolders);
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw new SetupError(
      `Cannot keep a database in ${dataDir} (${error.message}). Set DATA_DIR to a folder that this user can write to.`,
    );
  }
}

async function share(layout: Layout, say: Say, folders: readonly string[]): Promise<LocalPostgres> {
  /** Returns the port. It may change only while no process holds a URL with the old one. */
  async function ensureRunning(portMayChange: boolean, beforeStart = (): void => {}): Promise<number> {
    const running = await settledPostmaster(layout);
    if (running) return running.port;
    beforeStart();
    const osUser = chooseOsUser(layout.cluster);
    const major = clusterVersion(layout);
    const programs = await findPrograms({ folders, osUser, home: layout.home, major }, say);
    if (major === undefined) {
      say(`Creating a private PostgreSQL ${programs.major} database in ${layout.home}`);
      await createCluster(layout, programs, osUser);
    }
    chownTo(osUser, layout.cluster);
    tightenMode(layout);
    return (await startPostmaster(layout, programs, osUser, () => choosePort(layout, portMayChange))).port;
  }

  const { user, url } = await withLock(layout.lock, async () => {
    const user = joinRoster(layout.users);
    try {
      await refuseOtherMachines(layout, user);
      const port = await ensureRunning(user.others().length === 0);
      const password = readFileSync(layout.password, 'utf8');
      return { user, url: `postgres://postgres:${password}@127.0.0.1:${port}/postgres?sslmode=disable` };
    } catch (error) {
      user.leave();
      throw error;
    }
  });

  let lastComplaint = '';
  const stopWatching = watchServer(url, async () => {
    try {
      await withLock(layout.lock, () =>
        ensureRunning(false, () => {
          // Never create an empty database in place of a lost one: that would look like a recovery.
          if (!existsSync(layout.cluster)) throw new SetupError(`The database in ${layout.home} is gone.`);
          if (!lastComplaint) say('The private Postgres has stopped. Starting it again.');
        }),
      );
      lastComplaint = '';
    } catch (error) {
      const complaint = error instanceof Error ? error.message : String(error);
      if (complaint !== lastComplaint) say(complaint);
      lastComplaint = complaint;
    }
  });

  async function release(): Promise<void> {
    await stopWatching();
    await withLock(layout.lock, async () => {
      const last = user.others().length === 0;
      user.leave();
      const server = last && findPostmaster(layout);
      if (server) await stopPostmaster(server);
    });
  }

  let released: Promise<void> | undefined;
  return { url, release: () => (released ??= release()) };
}

async function choosePort(layout: Layout, mayChange: boolean): Promise<number> {
  const saved = existsSync(layout.port) ? Number(readFileSync(layout.port, 'utf8')) : 0;
  if (saved && (!mayChange || (await isFree(saved)))) return saved;
  const port = await findFreePort();
  writeFileSync(layout.port, String(port));
  return port;
}

/**
 * We cannot see or reach a server in another container, and starting a second one would corrupt the data. A
 * process there is detected by its heartbeat. If it was killed, the heartbeat stops and it is removed.
 */
async function refuseOtherMachines(layout: Layout, user: Membership): Promise<void> {
  const firstSeen = new Map(user.others().map(({ name, lastSeen }) => [name, lastSeen]));
  for (;;) {
    const strangers = user.others().filter(({ elsewhere }) => elsewhere);
    if (strangers.length === 0) return;
    if (strangers.some(({ name, lastSeen }) => lastSeen !== firstSeen.get(name))) {
      throw new SetupError(
        `The database in ${layout.home} is in use by another container or machine. Run this command there, or give both a DATABASE_URL.`,
      );
    }
    await sleep(200);
  }
}
