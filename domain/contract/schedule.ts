import { addDays, type CalendarDate } from '../calendar/dates.ts';
import type { Anchor, Plan, Timing } from '../plans/plan.ts';
import type { ContractRecord, StepRecord } from './record.ts';
import { isDone, type Step } from './step.ts';

export const CHECK_THE_DATES =
  'Please check the dates. Both dates are required and closing date must be after acceptance date.';

export interface KeyDates {
  acceptance: CalendarDate;
  closing: CalendarDate;
}

type DueDateOf = (stepId: string) => CalendarDate | undefined;

function anchorDate(anchor: Anchor, dates: KeyDates, dueDateOf: DueDateOf): CalendarDate {
  const date = typeof anchor === 'string' ? dates[anchor] : dueDateOf(anchor.step);
  if (!date) throw new Error('A step is counted from one that does not come before it.');
  return date;
}

/** The date that a step's plan gives. */
export function plannedDate({ anchor, days }: Timing, dates: KeyDates, dueDateOf: DueDateOf): CalendarDate {
  return addDays(anchorDate(anchor, dates, dueDateOf), days);
}

/** The steps of a new contract. */
export function schedulePlan(plan: Plan, dates: KeyDates): Step[] {
  const dueDates = new Map<string, CalendarDate>();
  return plan.steps.map((step) => {
    const dueDate = plannedDate(step.timing, dates, (id) => dueDates.get(id));
    dueDates.set(step.id, dueDate);
    const accepted = step.role === 'acceptance';
    return {
      ...step,
      dueDate,
      dateCause: 'plan',
      status: accepted ? 'Completed' : 'Not Started',
      completedOn: accepted ? dates.acceptance : null,
      comments: '',
      internalNote: '',
    };
  });
}

export interface OfferedDate {
  step: StepRecord;
  dueDate: CalendarDate;
}

/**
 * The due dates that new key dates would call for. None moves by itself: a form offers them.
 * Steps that are done, and dates that were set by hand, are left alone.
 */
export function offerDates(contract: ContractRecord, dates: KeyDates): OfferedDate[] {
  const moved = new Map<string, CalendarDate>();
  const hasMoved = (anchor: Anchor): boolean => {
    if (anchor === 'acceptance') return dates.acceptance !== contract.contract_acceptance_date;
    return anchor === 'closing' ? dates.closing !== contract.closing_date : moved.has(anchor.step);
  };
  return contract.steps.flatMap((step) => {
    if (step.role !== 'task' || isDone(step) || step.date_cause !== 'plan' || !hasMoved(step.timing.anchor))
      return [];
    const dueDate = plannedDate(step.timing, dates, (id) => moved.get(id));
    if (dueDate === step.due_date) return [];
    moved.set(step.step_id, dueDate);
    return [{ step, dueDate }];
  });
}

/** A plan that does not fit a short escrow is kept as computed, and each such step says so. */
export function dateWarning(dueDate: CalendarDate, dates: KeyDates): string | null {
  if (dueDate > dates.closing) return 'Falls after closing';
  return dueDate < dates.acceptance ? 'Falls before acceptance' : null;
}
