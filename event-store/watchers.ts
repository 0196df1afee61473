export interface Watchers {
  /** Gives the function that removes the watcher again. */
  add(onAppend: () => void): () => void;
  signal(): void;
  stop(): void;
}

/** A store's watchers share one listener, which starts with the first of them. `listen` gives its stop. */
export function createWatchers(listen: (signal: () => void) => () => void): Watchers {
  const watchers = new Set<() => void>();
  let stopListening: (() => void) | undefined;

  function signal(): void {
    for (const watcher of watchers) watcher();
  }

  return {
    add(onAppend): () => void {
      watchers.add(onAppend);
      stopListening ??= listen(signal);
      return () => void watchers.delete(onAppend);
    },
    signal,
    stop: () => stopListening?.(),
  };
}
