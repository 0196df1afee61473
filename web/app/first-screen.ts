import type { DataRouter } from 'react-router-dom';

const LONGEST_WAIT_MS = 500;

/** The still stays until the screen's code has come. If that is slow, the menu does not wait for it. */
export function firstScreen(router: DataRouter): Promise<void> {
  if (router.state.initialized) return Promise.resolve();
  return new Promise((resolve) => {
    const unsubscribe = router.subscribe(({ initialized }) => initialized && end());
    const timer = setTimeout(end, LONGEST_WAIT_MS);
    function end(): void {
      // The router keeps its first screen for React only while nobody else listens.
      unsubscribe();
      clearTimeout(timer);
      resolve();
    }
  });
}
