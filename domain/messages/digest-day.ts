import { Temporal } from 'temporal-polyfill';
import { addDays, type CalendarDate, type Instant } from '../calendar/dates.ts';
import { wallClockAt } from '../calendar/wall-clock.ts';

const FIRST_SEND = '07:00';

export interface DigestDay {
  date: CalendarDate;
  remainingMs: number;
}

/** The day whose digest is due in a zone at an instant. Null between midnight and seven. */
export function digestDayAt(at: Instant, timeZone: string): DigestDay | null {
  const { date, time } = wallClockAt(at, timeZone);
  if (time < FIRST_SEND) return null;
  const midnight = Temporal.PlainDate.from(addDays(date, 1)).toZonedDateTime(timeZone);
  return { date, remainingMs: midnight.epochMilliseconds - Date.parse(at) };
}
