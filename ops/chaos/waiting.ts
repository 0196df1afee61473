import { setTimeout as sleep } from 'node:timers/promises';

const LOOK_EVERY_MS = 100;

/** Ends early, and quietly, when the run is stopped. */
export function pause(ms: number, stop: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal: stop }).catch(() => {});
}

/** Whether the condition came to hold in time. */
export async function waitUntil(
  holds: () => boolean | Promise<boolean>,
  withinMs: number,
  stop?: AbortSignal,
): Promise<boolean> {
  const deadline = performance.now() + withinMs;
  while (!(await holds())) {
    if (stop?.aborted || performance.now() > deadline) return false;
    await sleep(LOOK_EVERY_MS);
  }
  return true;
}

/** Waits until nothing is left, or until a whole period has not made it less. */
export async function waitWhileShrinking(
  left: () => number,
  periodMs: number,
  stop?: AbortSignal,
): Promise<void> {
  let before: number;
  do before = left();
  while (!(await waitUntil(() => left() === 0, periodMs, stop)) && left() < before);
}
