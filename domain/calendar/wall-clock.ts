import type { CalendarDate, Instant } from './dates.ts';

/** What the calendar and the clock on a wall show. `time` is `HH:mm`. */
export interface WallClock {
  date: CalendarDate;
  time: string;
}

// A formatter is slow to make and quick to use.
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

export function wallClockAt(instant: Instant, timeZone: string): WallClock {
  const parts = formatterFor(timeZone).formatToParts(new Date(instant));
  const { year, month, day, hour, minute } = Object.fromEntries(parts.map((part) => [part.type, part.value]));
  return { date: `${year}-${month}-${day}`, time: `${hour}:${minute}` };
}

export function todayAt(instant: Instant, timeZone: string): CalendarDate {
  return wallClockAt(instant, timeZone).date;
}
