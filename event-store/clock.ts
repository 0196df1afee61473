import type { Instant } from '#domain/calendar/dates.ts';

/** The time is always passed in, so that a test or `remind --now` can choose it. */
export type Clock = () => Instant;

export const systemClock: Clock = () => new Date().toISOString();
