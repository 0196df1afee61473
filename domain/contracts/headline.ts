import { type CalendarDate, daysBetween } from '../calendar/dates.ts';
import { formatDay } from '../calendar/format.ts';
import type { ContractRecord } from './record.ts';

/** The countdown in words: `12`, `days to closing`. `today` is the date at the property. */
export function headlineOf(
  contract: ContractRecord,
  today: CalendarDate,
): [figure: string | number, caption: string] {
  const dayOf = (date: CalendarDate): string =>
    date.slice(0, 4) === today.slice(0, 4) ? formatDay(date) : `${formatDay(date)}, ${date.slice(0, 4)}`;
  const cancelledOn = contract.cancellation?.cancelled_on;
  if (contract.cancellation)
    return ['Cancelled', `on ${cancelledOn ? dayOf(cancelledOn) : 'an unknown day'}`];
  if (contract.closed_on) return ['Closed', `on ${dayOf(contract.closed_on)}`];
  const days = daysBetween(today, contract.closing_date);
  if (days === 0) return ['Today', 'is closing day'];
  return [
    Math.abs(days),
    `${Math.abs(days) === 1 ? 'day' : 'days'} ${days > 0 ? 'to closing' : 'past the closing date'}`,
  ];
}
