import { Temporal } from 'temporal-polyfill';
import type { WallClock } from './wall-clock.ts';

/** The instant at which a zone's clocks show a date and time, such as `2027-03-14T22:00:00Z`. */
export function instantAt({ date, time }: WallClock, timeZone: string): string {
  return Temporal.PlainDateTime.from(`${date}T${time}`).toZonedDateTime(timeZone).toInstant().toString();
}
