import type { Instant } from '../calendar/dates.ts';

const FIRST_WAIT_MS = 5000;
const LONGEST_WAIT_MS = 3_600_000;
const DAY_MS = 86_400_000;

export const hasLastedADay = (since: Instant, now: Instant): boolean =>
  Date.parse(now) - Date.parse(since) >= DAY_MS;

/** When to try a delivery again, or null once it has failed for a day. Each wait doubles, up to an hour. */
export function nextTry(failures: number, firstTriedAt: Instant, now: Instant): Instant | null {
  if (hasLastedADay(firstTriedAt, now)) return null;
  const wait = Math.min(FIRST_WAIT_MS * 2 ** (failures - 1), LONGEST_WAIT_MS);
  return new Date(Date.parse(now) + wait).toISOString();
}
