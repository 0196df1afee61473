import { setTimeout as sleep } from 'node:timers/promises';
import { joinRoster } from './roster.js';

/**
 * Runs `work` in one process at a time. Node has no flock, and two waiters can both break one stale lock
 * file; so each contender signs a roster, and goes ahead only if it then finds itself alone there.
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
