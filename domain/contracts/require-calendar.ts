import { isCalendarDate } from '../calendar/dates.ts';
import { TIME_ZONES } from '../places/time-zones.ts';
import type { Contract } from './contract.ts';

/** Rejects a zone, date or time from an altered event, which would break every list and digest with it. */
export function requireSoundCalendar({ property, acceptanceDate, closedOn, steps }: Contract): void {
  if (!TIME_ZONES.includes(property.timeZone)) throw new Error('The contract has no known time zone.');
  const optional = [closedOn, ...steps.map(({ completedOn }) => completedOn)].flatMap((date) => date ?? []);
  if (![acceptanceDate, ...steps.map(({ dueDate }) => dueDate), ...optional].every(isCalendarDate))
    throw new Error('The contract has a date that is none.');
  if (steps.some(({ dueTime }) => dueTime && !/^(?:[01]\d|2[0-3]):[0-5]\d$/.test(dueTime)))
    throw new Error('The contract has a time of day that is none.');
}
