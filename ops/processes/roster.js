// A roster is a folder with one empty file per member process. The file's name identifies the process, so one
// that was killed before it could leave is detected and removed.
import { createHash, randomUUID } from 'node:crypto';
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  utimes,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { inspectProcess } from './inspect-process.js';

/**
 * @typedef {object} Member
 * @property {string} name
 * @property {boolean} elsewhere In another container or boot, where process ids mean nothing to us.
 * @property {number} lastSeen
 *
 * @typedef {object} Membership
 * @property {() => Member[]} others The other members that are still alive.
 * @property {() => void} leave
 */

const heartbeatMs = 1000;
const silenceMs = 5000;

const here = process.platform === 'linux' ? linuxPlace() : 'local';

/** @returns {string} */
function linuxPlace() {
  const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8');
  return createHash('sha256')
    .update(boot)
    .update(readlinkSync('/proc/self/ns/pid'))
    .digest('hex')
    .slice(0, 12);
}

/**
 * @param {string} folder
 * @returns {Membership}
 */
export function joinRoster(folder) {
  const ownName = [here, process.pid, inspectProcess(process.pid)?.started, randomUUID()].join('_');
  const ownFile = join(folder, ownName);
  mkdirSync(folder, { recursive: true });
  writeFileSync(ownFile, '');
  const heartbeat = setInterval(() => utimes(ownFile, new Date(), new Date(), () => {}), heartbeatMs).unref();
  return {
    others: () =>
      readdirSync(folder).flatMap((name) => (name === ownName ? [] : (checkMember(folder, name) ?? []))),
    leave() {
      clearInterval(heartbeat);
      rmSync(ownFile, { force: true });
    },
  };
}

/**
 * @param {string} folder
 * @param {string} name
 * @returns {Member | undefined}
 */
function checkMember(folder, name) {
  const [place, pid, started] = name.split('_');
  const lastSeen = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs;
  if (lastSeen === undefined) return undefined;
  const elsewhere = place !== here;
  const alive = elsewhere
    ? Math.abs(Date.now() - lastSeen) < silenceMs
    : inspectProcess(Number(pid))?.started === started;
  if (alive) return { name, elsewhere, lastSeen };
  rmSync(join(folder, name), { force: true });
  return undefined;
}
