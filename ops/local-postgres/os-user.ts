import { type ChildProcess, spawn } from 'node:child_process';
import { closeSync, openSync, statSync } from 'node:fs';
import { SetupError } from '../setup-error.ts';
import { outputOf } from './stray-signal.ts';

/** The OS user that Postgres runs as. Undefined means the current user, which works unless that is root. */
export type OsUser = { uid: number; gid: number } | undefined;

export function chooseOsUser(cluster: string): OsUser {
  if (process.getuid?.() !== 0) return undefined;
  if (process.platform !== 'linux') {
    throw new SetupError('Postgres refuses to run as root. Start as an ordinary user, or set DATABASE_URL.');
  }
  const owner = statSync(cluster, { throwIfNoEntry: false });
  if (owner && owner.uid !== 0) return { uid: owner.uid, gid: owner.gid };
  const osUser = lookUp('postgres') ?? lookUp('nobody');
  if (osUser) return osUser;
  throw new SetupError(
    'Postgres refuses to run as root, and this machine has no user named postgres or nobody to run it. Add one, start as an ordinary user, or set DATABASE_URL.',
  );
}

function lookUp(user: string): OsUser {
  const [uid, gid] = ['-u', '-g'].map((flag) =>
    outputOf('id', [flag, user], { env: { PATH: '/usr/bin:/bin' } }),
  );
  return uid && gid ? { uid: Number(uid), gid: Number(gid) } : undefined;
}

/** Postgres gets none of our secrets, and no PGPORT or PGOPTIONS that was meant for another server. */
export const postgresEnvironment = {
  PATH: process.env.PATH,
  SystemRoot: process.env.SystemRoot,
  ComSpec: process.env.ComSpec,
  LC_ALL: 'C',
  TZ: 'UTC',
};

interface Launch {
  program: string;
  osUser: OsUser;
  /** The one folder that the program works in. */
  folder: string;
  /** `folder` is the path as the program sees it. */
  args(folder: string): string[];
  log: string;
}

/**
 * Starts a Postgres program in a session of its own, where the terminal's Ctrl-C does not reach it.
 *
 * Another account may be unable to pass through the folders above its own, such as /root. Root therefore
 * opens the folder and hands over the descriptor: the path /proc/self/fd/3 leads straight there, and no
 * permission has to be loosened.
 */
export function launch({ program, osUser, folder, args, log }: Launch): ChildProcess {
  const output = openSync(log, 'a', 0o600);
  const handedOver = osUser ? [openSync(folder, 'r')] : [];
  try {
    return spawn(program, args(osUser ? '/proc/self/fd/3' : folder), {
      ...osUser,
      cwd: osUser ? '/' : folder,
      env: postgresEnvironment,
      stdio: ['ignore', output, output, ...handedOver],
      detached: true,
      windowsHide: true,
    });
  } finally {
    for (const descriptor of [output, ...handedOver]) closeSync(descriptor);
  }
}
