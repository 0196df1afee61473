import { type CalendarDate, EARLIEST_DATE, LATEST_DATE } from '../../calendar/dates.ts';
import { type Refused, refuseField } from '../../decision.ts';

export const CHECK_THE_DATES =
  'Please check the dates. Both dates are required and closing date must be after acceptance date.';

export interface KeyDates {
  acceptance: CalendarDate;
  closing: CalendarDate;
}

/** A date outside the escrow is kept as computed, with this warning. */
export function dateWarning(dueDate: CalendarDate, dates: KeyDates): string | null {
  if (dueDate > dates.closing) return 'Falls after closing';
  return dueDate < dates.acceptance ? 'Falls before acceptance' : null;
}

/** Counted dates must be in the same range as typed ones. */
export function refuseOutOfRange(
  steps: readonly { dueDate: CalendarDate }[],
  field: string,
): Refused | undefined {
  const fits = steps.every(({ dueDate }) => dueDate >= EARLIEST_DATE && dueDate <= LATEST_DATE);
  return fits ? undefined : refuseField(field, 'Every step must fall between 1990 and 2100');
}
