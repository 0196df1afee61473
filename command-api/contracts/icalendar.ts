import ical, { type ICalEventData, ICalEventTransparency } from 'ical-generator';
import { addDays, type Instant } from '#domain/calendar/dates.ts';
import { formatDate, formatTime } from '#domain/calendar/format.ts';
import { instantAt } from '#domain/calendar/instant-at.ts';
import type { CalendarEntry } from '#domain/contracts/calendar-entry.ts';
import type { ContractRecord, StepRecord } from '#domain/contracts/record.ts';
import type { Address } from '#domain/places/address.ts';
import { formatAddress, formatStreet } from '#domain/places/address.ts';
import { TIME_ZONE_NAMES } from '#domain/places/time-zones.ts';
import { toCalendarEvent } from '#workers/contracts/calendar-event.ts';
import { eventData } from '#workers/outbox/invitation.ts';
import { foldLine } from './fold-line.ts';

const REFRESH_SECONDS = 3600;

const CALENDAR = {
  name: 'Closing Countdown',
  prodId: { company: 'Closing Countdown', product: 'Deadlines' },
  ttl: REFRESH_SECONDS,
};

type CalendarStep = Pick<StepRecord, 'step_id' | 'title' | 'due_date' | 'due_time'> &
  Pick<ContractRecord, 'contract_id' | 'time_zone' | 'closed_on' | 'version'> &
  Address & { updated_at: Date };

type CalendarAppointment = CalendarEntry & { contractId: string; updatedAt: Date };

/** RFC 5545 (3.6) requires at least one component in a calendar. This one is invisible to users. */
const UTC_ZONE = [
  'BEGIN:VTIMEZONE',
  'TZID:Etc/UTC',
  'BEGIN:STANDARD',
  'DTSTART:19700101T000000',
  'TZOFFSETFROM:+0000',
  'TZOFFSETTO:+0000',
  'END:STANDARD',
  'END:VTIMEZONE',
].join('\r\n');

/**
 * A step with a cut-off time is an instant, which RFC 5545 (3.6.1) writes as a start with no end. Any other
 * step is an all-day event, which ends at the start of the next day.
 */
function spanOf({
  due_date: date,
  due_time: time,
  time_zone,
}: CalendarStep): Pick<ICalEventData, 'start' | 'end' | 'allDay'> {
  if (!time) return { allDay: true, start: `${date}T00:00:00Z`, end: `${addDays(date, 1)}T00:00:00Z` };
  return { start: instantAt({ date, time }, time_zone) };
}

function eventOf(step: CalendarStep, publicUrl: string | null): ICalEventData {
  const cutOff = step.due_time
    ? `Ends at ${formatTime(step.due_time)} ${TIME_ZONE_NAMES[step.time_zone]} time. `
    : '';
  const closed = step.closed_on ? `The sale closed on ${formatDate(step.closed_on)}. ` : '';
  return {
    // The id contains no date, so a calendar moves a rescheduled event instead of adding a second.
    id: `${step.contract_id}.${step.step_id}@closing-countdown`,
    sequence: step.version,
    stamp: step.updated_at,
    ...spanOf(step),
    summary: `${step.title} · ${formatStreet(step)}`,
    location: formatAddress(step),
    description: `${cutOff}${closed}Calendars can lag by a day: open the contract for its current dates.`,
    url: publicUrl && `${publicUrl}/contract-details/${step.contract_id}`,
    transparency: ICalEventTransparency.TRANSPARENT,
  };
}

function appointmentEventOf(appointment: CalendarAppointment, publicUrl: string | null): ICalEventData {
  return {
    ...eventData(toCalendarEvent(appointment)),
    stamp: appointment.updatedAt,
    description: 'Calendars can lag by a day: open the contract for its current time.',
    url: publicUrl && `${publicUrl}/contract-details/${appointment.contractId}`,
  };
}

/** The library writes the events, but its folding of long lines would take ten times as long as all the rest. */
function calendarOf(events: ICalEventData[]): string {
  const written = ical({ events }).events().join('') || `${UTC_ZONE}\r\n`;
  const folded = written.split('\r\n').map(foldLine).join('\r\n');
  return `${ical(CALENDAR)
    .toString()
    .replace(/END:VCALENDAR$/, '')}${folded}END:VCALENDAR\r\n`;
}

/** Pass a null `publicUrl` to omit links, for someone who has no account to log in with. */
export function toICalendar(
  steps: readonly CalendarStep[],
  publicUrl: string | null,
  appointments: readonly CalendarAppointment[] = [],
): string {
  const events = [
    ...steps.map((step) => eventOf(step, publicUrl)),
    ...appointments.map((appointment) => appointmentEventOf(appointment, publicUrl)),
  ];
  return calendarOf(events);
}

/**
 * On an error, calendar apps silently keep the old dates. So an ended feed returns one notice event, dated
 * around today. It is the same for every cause, and for a URL that never worked.
 */
export function toEndedICalendar(howToRenew: string, now: Instant): string {
  const today = now.slice(0, 10);
  const notice: ICalEventData = {
    id: 'ended@closing-countdown',
    stamp: now,
    allDay: true,
    start: `${addDays(today, -1)}T00:00:00Z`,
    end: `${addDays(today, 2)}T00:00:00Z`,
    summary: 'This Closing Countdown calendar has ended',
    description: `It shows no deadlines any more, though they still apply. ${howToRenew} Then remove this calendar.`,
    transparency: ICalEventTransparency.TRANSPARENT,
  };
  return calendarOf([notice]);
}
