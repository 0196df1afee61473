import { existsSync, readFileSync, statfsSync } from 'node:fs';

const FOLDER = '/dev/shm';
const ROOM = 4 * 2 ** 30;

/** Linux's folder in memory, if it has room for a test run's databases and may hold programs. */
export function memoryFolder() {
  if (!existsSync(FOLDER) || !existsSync('/proc/mounts')) return undefined;
  const { bavail, bsize } = statfsSync(FOLDER);
  const noPrograms = / \/dev\/shm .*\bnoexec\b/.test(readFileSync('/proc/mounts', 'utf8'));
  return bavail * bsize > ROOM && !noPrograms ? FOLDER : undefined;
}
