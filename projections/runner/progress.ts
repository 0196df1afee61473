/** Called during a scan of the log. `share` runs from 0 to 1. */
export type OnProgress = (progress: { events: number; share: number }) => void;
