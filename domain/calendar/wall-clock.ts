import type { CalendarDate, Instant } from './dates.ts';

/** A local date and time. `time` is `HH:mm`. */
export interface WallClock {
  readonly date: CalendarDate;
  readonly time: string;
}

// Cached, because a formatter is slow to create.
const formatters = new Map<string, Intl.DateTimeFormat>();

function formatterFor(timeZone: string): Intl.DateTimeFormat {
  let formatter = formatters.get(timeZone);
  if (!formatter) {
    formatter = new Intl.DateTimeFormat('en-US', {
      timeZone,
      year: 'numeric',
      month: '2-digit',
      day: '2-digit',
      hour: '2-digit',
      minute: '2-digit',
      hourCycle: 'h23',
    });
    formatters.set(timeZone, formatter);
  }
  return formatter;
}

/** Formatting is slow, and a busy server converts the same second many times. */
const answers = new Map<string, WallClock>();
const ANSWERS_KEPT = 1000;

export function wallClockAt(instant: Instant, timeZone: string): WallClock {
  const second = Math.floor(Date.parse(instant) / 1000);
  const key = `${timeZone} ${second}`;
  const known = answers.get(key);
  if (known) return known;
  const parts = formatterFor(timeZone).formatToParts(second * 1000);
  const { year, month, day, hour, minute } = Object.fromEntries(parts.map((part) => [part.type, part.value]));
  const clock = { date: `${year}-${month}-${day}`, time: `${hour}:${minute}` };
  if (answers.size >= ANSWERS_KEPT) answers.clear();
  answers.set(key, clock);
  return clock;
}

/** Returns a memoized lookup of the local time in any zone at one instant. */
export function wallClocksAt(instant: Instant): (timeZone: string) => WallClock {
  const clocks: Record<string, WallClock> = {};
  return (timeZone) => (clocks[timeZone] ??= wallClockAt(instant, timeZone));
}

export function todayAt(instant: Instant, timeZone: string): CalendarDate {
  return wallClockAt(instant, timeZone).date;
}
