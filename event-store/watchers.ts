import type { OwnAppend } from './event-store.ts';

type Watcher = (own?: OwnAppend) => void;

export interface Watchers {
  /** Gives the function that removes the watcher again. */
  add(onAppend: Watcher): () => void;
  /** `describe` is called only if someone watches. */
  signal(describe?: () => OwnAppend): void;
  stop(): void;
}

/** A store's watchers share one listener, which starts with the first of them. `listen` gives its stop. */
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
