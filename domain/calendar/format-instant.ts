import type { Instant } from './dates.ts';
import { formatDate, formatTime } from './format.ts';
import { wallClockAt } from './wall-clock.ts';

// Cached, because a formatter is slow to create and a history names the zone on every row.
const namers = new Map<string, Intl.DateTimeFormat>();

function namerFor(timeZone: string): Intl.DateTimeFormat {
  const namer = namers.get(timeZone) ?? new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'short' });
  namers.set(timeZone, namer);
  return namer;
}

/** `Jun 30, 2026, 5:00 PM MST` */
export function formatInstant(instant: Instant, timeZone: string): string {
  const { date, time } = wallClockAt(instant, timeZone);
  const zone = namerFor(timeZone)
    .formatToParts(new Date(instant))
    .find(({ type }) => type === 'timeZoneName');
  return `${formatDate(date)}, ${formatTime(time)} ${zone?.value ?? timeZone}`;
}
