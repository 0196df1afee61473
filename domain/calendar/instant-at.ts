import { Temporal } from 'temporal-polyfill';
import { addDays, type CalendarDate, type Instant } from './dates.ts';
import type { WallClock } from './wall-clock.ts';

/** The instant at which a zone's clocks show a date and time, such as `2027-03-14T22:00:00Z`. */
export function instantAt({ date, time }: WallClock, timeZone: string): string {
  return Temporal.PlainDateTime.from(`${date}T${time}`).toZonedDateTime(timeZone).toInstant().toString();
}

/** The last millisecond of a day in a zone. */
export function endOfDay(date: CalendarDate, timeZone: string): Instant {
  const midnight = instantAt({ date: addDays(date, 1), time: '00:00' }, timeZone);
  return new Date(Date.parse(midnight) - 1).toISOString();
}
