import { addDays, type CalendarDate } from '../calendar/dates.ts';
import { formatDate } from '../calendar/format.ts';
import type { StepRecord } from './record.ts';
import type { Step } from './step.ts';

/** A disclosure, an inspection or a loan application can come a little before the offer is accepted. */
const MOST_DAYS_BEFORE_ACCEPTANCE = 30;

/** Why a step cannot have been completed on a day, if it cannot. `today` is the date at the property. */
export function completionProblem(
  { role }: Pick<Step, 'role'>,
  day: CalendarDate,
  { acceptance, today }: { acceptance: CalendarDate; today: CalendarDate },
): string | undefined {
  // Today is always accepted, even on a contract that is entered before its acceptance date.
  if (day >= acceptance || day === today) return undefined;
  const accepted = `the contract was accepted on ${formatDate(acceptance)}`;
  if (role === 'closing' || role === 'signing') return `The ${role} cannot be before ${accepted}`;
  return day < addDays(acceptance, -MOST_DAYS_BEFORE_ACCEPTANCE)
    ? `A step cannot be completed more than ${MOST_DAYS_BEFORE_ACCEPTANCE} days before ${accepted}`
    : undefined;
}

/** The default answer to "when was it done?". A closing is usually on time, but ticked off days later. */
export function likelyDay(
  { role, due_date }: Pick<StepRecord, 'role' | 'due_date'>,
  today: CalendarDate,
): CalendarDate {
  return role === 'closing' && due_date < today ? due_date : today;
}
