/** A day on the calendar, as `yyyy-mm-dd`. It has no time and no zone, and sorts as text. */
export type CalendarDate = string;

/** A moment, as ISO 8601 in UTC with milliseconds. It sorts as text. */
export type Instant = string;

export const EARLIEST_DATE: CalendarDate = '1990-01-01';
export const LATEST_DATE: CalendarDate = '2100-12-31';

const DAY_MS = 86_400_000;

// UTC has no daylight saving, so its midnights are exactly one day apart.
const midnightOf = (date: CalendarDate): number => Date.parse(`${date}T00:00:00Z`);
const dateOf = (midnight: number): CalendarDate => new Date(midnight).toISOString().slice(0, 10);

export function isCalendarDate(text: string): boolean {
  if (!/^\d{4}-\d{2}-\d{2}$/.test(text)) return false;
  // A day that its month lacks is parsed as one of the next month, or not at all.
  return new Date(midnightOf(text)).getUTCDate() === Number(text.slice(8));
}

export function addDays(date: CalendarDate, days: number): CalendarDate {
  return dateOf(midnightOf(date) + days * DAY_MS);
}

/** Negative when `to` is the earlier day. */
export function daysBetween(from: CalendarDate, to: CalendarDate): number {
  return (midnightOf(to) - midnightOf(from)) / DAY_MS;
}

/** 0 is Sunday and 6 is Saturday. */
export function weekdayOf(date: CalendarDate): number {
  return new Date(midnightOf(date)).getUTCDay();
}
