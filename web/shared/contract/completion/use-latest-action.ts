import { useRef, useState } from 'react';

type Add<Change> = (change: Change) => void;

interface LatestAction<Change> {
  /** What the latest action has changed so far. */
  changes: Change[];
  /** Starts an action. `earlier` gives what the one before it changed, once that one is over. */
  start(work: (add: Add<Change>, earlier: Promise<Change[]>) => Promise<void>): Promise<void>;
  /** Adds to the latest action. */
  add: Add<Change>;
}

/** Remembers what Undo would take back. An action that ends after a later one has started adds nothing to it. */
export function useLatestAction<Change>(): LatestAction<Change> {
  const [changes, setChanges] = useState<Change[]>([]);
  const latest = useRef({ changes, over: Promise.resolve() });

  function addTo(action: typeof latest.current, change: Change): void {
    action.changes = [...action.changes, change];
    if (action === latest.current) setChanges(action.changes);
  }

  return {
    changes,
    start(work): Promise<void> {
      const earlier = latest.current;
      const action: typeof earlier = { changes: [], over: Promise.resolve() };
      latest.current = action;
      setChanges([]);
      action.over = work(
        (change) => addTo(action, change),
        earlier.over.then(() => earlier.changes),
      );
      return action.over;
    },
    add: (change) => addTo(latest.current, change),
  };
}
