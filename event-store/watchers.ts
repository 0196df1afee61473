import type { OwnAppend } from './event-store.ts';

type Watcher = (own?: OwnAppend) => void;

interface Watchers {
  /** Returns a function that removes the watcher. */
  add(onAppend: Watcher): () => void;
  /** `describe` is called only if there is a watcher. */
  signal(describe?: () => OwnAppend): void;
  stop(): void;
}

/** All watchers share one listener, started when the first is added. `listen` returns its stop function. */
export function createWatchers(listen: (signal: () => void) => () => void): Watchers {
  const watchers = new Set<Watcher>();
  let stopListening: (() => void) | undefined;

  function signal(describe?: () => OwnAppend): void {
    for (const watcher of watchers) watcher(describe?.());
  }

  return {
    add(onAppend): () => void {
      watchers.add(onAppend);
      stopListening ??= listen(() => signal());
      return () => void watchers.delete(onAppend);
    },
    signal,
    stop: () => stopListening?.(),
  };
}
