import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { errorCode } from '../error-code.js';

/**
 * @typedef {object} RunningProcess
 * @property {string} started Tells this process from a later one that is given the same id.
 * @property {string} command
 */

/**
 * Undefined once the process has ended. `kill(pid, 0)` would not do: it also finds a zombie, and in a
 * container that reaps nothing a zombie stays for good.
 * @param {number} pid
 * @returns {RunningProcess | undefined}
 */
export function inspectProcess(pid) {
  if (!Number.isInteger(pid) || pid <= 0) return undefined;
  if (process.platform === 'linux') return fromProcFolder(pid);
  return process.platform === 'win32' ? fromPowerShell(pid) : fromPs(pid);
}

/** @type {typeof inspectProcess} */
function fromProcFolder(pid) {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    if (fields[0] === 'Z' || fields[0] === 'X') return undefined;
    const command = readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');
    return { started: fields[19] ?? '', command };
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ESRCH') return undefined;
    throw error;
  }
}

/** @type {typeof inspectProcess} */
function fromPs(pid) {
  let line;
  try {
    line = execFileSync('ps', ['-ww', '-o', 'stat=,lstart=,command=', '-p', String(pid)], {
      encoding: 'utf8',
      env: { PATH: '/bin:/usr/bin', LC_ALL: 'C', TZ: 'UTC' },
    });
  } catch (error) {
    if (error instanceof Error && 'status' in error && error.status === 1) return undefined;
    throw error;
  }
  const [state = '', ...words] = line.trim().split(/\s+/);
  if (state.startsWith('Z')) return undefined;
  return { started: words.slice(0, 5).join('').replaceAll(':', ''), command: words.slice(5).join(' ') };
}

/** @type {typeof inspectProcess} */
function fromPowerShell(pid) {
  const script = `Get-CimInstance Win32_Process -Filter 'ProcessId=${pid}' | % { $_.CreationDate.ToFileTimeUtc(); $_.CommandLine }`;
  const output = execFileSync('powershell', ['-NoProfile', '-Command', script], { encoding: 'utf8' });
  const [started, command = ''] = output.trim().split(/\r?\n/);
  return started ? { started, command } : undefined;
}
