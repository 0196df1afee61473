import type { Position } from '#event-store/event-store.ts';

/** Told as a walk through the log goes on. `share` runs from 0 to 1. */
export type OnProgress = (progress: { events: number; share: number }) => void;

/**
 * About how much of the log up to `goal` lies behind `position`, and good only for a progress bar. Counting
 * would take a walk of its own, and both stores' positions begin with a number that grows with the log.
 */
export function shareOf(position: Position, goal: Position): number {
  return position >= goal ? 1 : Number.parseInt(position, 10) / Number.parseInt(goal, 10) || 0;
}
