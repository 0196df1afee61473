import type { CalendarDate } from '#domain/calendar/dates.ts';
import { wallClockAt } from '#domain/calendar/wall-clock.ts';
import { TIME_ZONE_NAMES, type TimeZone } from '#domain/places/time-zones.ts';
import { browserZone } from '#web/shared/ui/browser-zone.ts';

const OWN_ZONE = browserZone();

const SHORT_NAMES: Partial<Record<TimeZone, string>> = {
  'America/New_York': 'ET',
  'America/Chicago': 'CT',
  'America/Denver': 'MT',
  'America/Los_Angeles': 'PT',
};

/** ` CT`, to follow a time at a property whose clocks differ from the viewer's on that day. Otherwise nothing. */
export function zoneNote(timeZone: TimeZone, date: CalendarDate): string {
  const daytime = `${date}T18:00:00Z`;
  const isOwn = wallClockAt(daytime, timeZone).time === wallClockAt(daytime, OWN_ZONE).time;
  return isOwn ? '' : ` ${SHORT_NAMES[timeZone] ?? TIME_ZONE_NAMES[timeZone]}`;
}
