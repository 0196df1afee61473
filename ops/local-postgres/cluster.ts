import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  lchownSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { SetupError } from '../setup-error.ts';
import { launch, type OsUser } from './os-user.ts';
import type { Programs } from './programs.ts';
import { markLog } from './server-log.ts';
import { isStray } from './stray-signal.ts';

export interface Layout {
  home: string;
  cluster: string;
  password: string;
  port: string;
  log: string;
  users: string;
  lock: string;
}

export function layoutOf(dataDir: string): Layout {
  const home = join(dataDir, 'postgres');
  return {
    home,
    cluster: join(home, 'cluster'),
    password: join(home, 'cluster', 'password'),
    port: join(home, 'port'),
    log: join(home, 'postgres.log'),
    users: join(home, 'users'),
    lock: join(home, 'lock'),
  };
}

/** The major version that made the cluster, or undefined while there is none. */
export function clusterVersion({ cluster }: Layout): number | undefined {
  return existsSync(cluster) ? Number(readFileSync(join(cluster, 'PG_VERSION'), 'utf8')) : undefined;
}

/** Under plain C, `lower` and `ilike` handle only ASCII. Not every system has the other two locales. */
const characterTypes = ['C.UTF-8', 'en_US.UTF-8', 'C'];

/** Builds the cluster in a draft folder and renames it, so an interrupted initdb leaves no partial one. */
export async function createCluster(layout: Layout, programs: Programs, osUser: OsUser): Promise<void> {
  const draft = mkdtempSync(join(layout.home, 'draft-'));
  writeFileSync(join(draft, 'password'), randomBytes(24).toString('hex'), { mode: 0o600, flush: true });
  chownTo(osUser, draft);

  async function initialize(characterType: string): Promise<boolean> {
    const initdb = launch({
      program: programs.initdb,
      osUser,
      folder: draft,
      log: layout.log,
      args: (folder) => [
        `--pgdata=${join(folder, 'cluster')}`,
        `--pwfile=${join(folder, 'password')}`,
        '--username=postgres',
        '--auth=scram-sha-256',
        '--encoding=UTF8',
        // Sorting by code point means that no upgrade of the C library can invalidate an index.
        '--locale=C',
        `--lc-ctype=${characterType}`,
        '--data-checksums',
        '--no-instructions',
      ],
    });
    const [exitCode, signal] = await once(initdb, 'exit');
    return isStray(signal) ? initialize(characterType) : exitCode === 0;
  }

  for (const characterType of characterTypes) {
    const complaint = markLog(layout.log);
    if (await initialize(characterType)) break;
    if (characterType === 'C' || !complaint().includes('locale')) {
      throw new SetupError(`The database could not be created: ${complaint()}. See ${layout.log}.`);
    }
  }
  renameSync(join(draft, 'password'), join(draft, 'cluster', 'password'));
  renameSync(join(draft, 'cluster'), layout.cluster);
  removeDrafts(layout);
}

function removeDrafts({ home }: Layout): void {
  for (const name of readdirSync(home).filter((entry) => entry.startsWith('draft-'))) {
    // The initdb of a process that was killed may still be writing there.
    rmSync(join(home, name), { recursive: true, force: true, maxRetries: 10 });
  }
}

/** Postgres opens only a cluster that it owns, and one that root has copied belongs to root. */
export function chownTo(osUser: OsUser, folder: string): void {
  if (!osUser || statSync(folder).uid === osUser.uid) return;
  for (const entry of [...readdirSync(folder, { recursive: true, encoding: 'utf8' }), '.']) {
    lchownSync(join(folder, entry), osUser.uid, osUser.gid);
  }
}

/** Postgres refuses a cluster folder with loose permissions, and copying does not always preserve them. */
export function tightenMode({ cluster }: Layout): void {
  if (statSync(cluster).mode & 0o027) chmodSync(cluster, 0o700);
}
