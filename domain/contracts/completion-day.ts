import { addDays, type CalendarDate } from '../calendar/dates.ts';
import { formatDate } from '../calendar/format.ts';
import { todayAt } from '../calendar/wall-clock.ts';
import type { ContractRecord, StepRecord } from './record.ts';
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

type Entered = Pick<ContractRecord, 'created_at' | 'time_zone'>;

/** Whoever ticks off such a step is catching up with the deal, so today is hardly the day on which it was done. */
export function wasDueBeforeEntry({ due_date }: Pick<StepRecord, 'due_date'>, contract: Entered): boolean {
  return due_date < todayAt(contract.created_at, contract.time_zone);
}

/** The default answer to "when was it done?". A closing is usually on time, but ticked off days later. */
export function likelyDay(
  step: Pick<StepRecord, 'role' | 'due_date'>,
  contract: Entered,
  today: CalendarDate,
): CalendarDate {
  const wasOnTime = step.role === 'closing' || wasDueBeforeEntry(step, contract);
  return wasOnTime && step.due_date < today ? step.due_date : today;
}
