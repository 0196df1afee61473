import { type CalendarDate, EARLIEST_DATE, LATEST_DATE } from '../../calendar/dates.ts';
import { type Refused, refuseField } from '../../decision.ts';

export const CHECK_THE_DATES =
  'Please check the dates. Both dates are required and closing date must be after acceptance date.';

export interface KeyDates {
  acceptance: CalendarDate;
  closing: CalendarDate;
}

/** A plan that does not fit a short escrow is kept as computed, and each such step says so. */
export function dateWarning(dueDate: CalendarDate, dates: KeyDates): string | null {
  if (dueDate > dates.closing) return 'Falls after closing';
  return dueDate < dates.acceptance ? 'Falls before acceptance' : null;
}

/** A counted date must be one that could also have been typed. */
export function refuseOutOfRange(
  steps: readonly { dueDate: CalendarDate }[],
  field: string,
): Refused | undefined {
  const fits = steps.every(({ dueDate }) => dueDate >= EARLIEST_DATE && dueDate <= LATEST_DATE);
  return fits ? undefined : refuseField(field, 'Every step must fall between 1990 and 2100');
}
