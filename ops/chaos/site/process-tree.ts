import { readdirSync, readFileSync } from 'node:fs';
import { errorCode } from '../../error-code.js';

/** A numeric field of /proc/PID/status, or undefined if the process has ended. */
export function statusOf(pid: number, field: 'PPid' | 'VmHWM'): number | undefined {
  try {
    const found = new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(readFileSync(`/proc/${pid}/status`, 'utf8'));
    return found ? Number(found[1]) : undefined;
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ESRCH') return undefined;
    throw error;
  }
}

/** A process and its descendants. A process group would miss Postgres backends, which each have their own. */
export function processTree(root: number): number[] {
  const processes = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((name) => ({ pid: Number(name), parent: statusOf(Number(name), 'PPid') }));
  const tree = [root];
  for (const member of tree)
    tree.push(...processes.filter(({ parent }) => parent === member).map(({ pid }) => pid));
  return tree;
}

export function sendSignal(pids: readonly number[], signal: NodeJS.Signals): void {
  for (const pid of pids) {
    try {
      process.kill(pid, signal);
    } catch (error) {
      if (errorCode(error) !== 'ESRCH') throw error;
    }
  }
}
