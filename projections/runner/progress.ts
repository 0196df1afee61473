/** Told as a walk through the log goes on. `share` runs from 0 to 1. */
export type OnProgress = (progress: { events: number; share: number }) => void;
