import type { Instant } from './dates.ts';
import { formatDate, formatTime } from './format.ts';
import { wallClockAt } from './wall-clock.ts';

/** `Jun 30, 2026, 5:00 PM MST` */
export function formatInstant(instant: Instant, timeZone: string): string {
  const { date, time } = wallClockAt(instant, timeZone);
  const zone = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'short' })
    .formatToParts(new Date(instant))
    .find(({ type }) => type === 'timeZoneName');
  return `${formatDate(date)}, ${formatTime(time)} ${zone?.value ?? timeZone}`;
}
