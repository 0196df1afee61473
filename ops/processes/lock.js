import { setTimeout as sleep } from 'node:timers/promises';
import { joinRoster } from './roster.js';

/**
 * Runs `work` in one process at a time. Node has no flock, and with a lock file two waiters could both break
 * a stale lock. So each contender joins a roster, and proceeds only if it is the sole member.
 * @template T
 * @param {string} folder
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function withLock(folder, work) {
  for (;;) {
    const contender = joinRoster(folder);
    try {
      if (contender.others().length === 0) return await work();
    } finally {
      contender.leave();
    }
    await sleep(20 + Math.random() * 80);
  }
}
