// One thread serves every request. A request needs about six turns of its event loop, and would wait for long work
// at each. So long work pauses whenever a request has just arrived.
import type { EventEmitter } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';

/** How long a request holds up long work at most. One that takes longer is long work itself, or waits for something. */
export const HEAD_START_MS = 30;
/** How long the work then runs, so that it advances on a server that is never idle. */
export const SLICE_MS = 4;

const ahead = new Set<Promise<void>>();
let sliceEnds = 0;

/** Gives a request a head start, which ends when its response is sent. */
export function letGoFirst(response: EventEmitter): void {
  const served = new Promise<void>((resolve) => {
    const timer = setTimeout(end, HEAD_START_MS);
    function end(): void {
      clearTimeout(timer);
      ahead.delete(served);
      resolve();
    }
    response.once('finish', end);
  });
  ahead.add(served);
}

/** Long work calls this between its pieces. It should hold no lock that many requests need. */
export async function giveWay(): Promise<void> {
  if (performance.now() < sliceEnds) return;
  // Sockets are read between these two turns.
  await nextTurn();
  await nextTurn();
  await Promise.all(ahead);
  sliceEnds = performance.now() + SLICE_MS;
}
