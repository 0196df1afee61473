import type { CalendarDate } from '../calendar/dates.ts';
import type { PlanStep } from '../plans/plan.ts';

export const MAX_STEPS = 200;

export const STEP_STATUSES = ['Not Started', 'In-progress', 'Completed', 'Not required'] as const;
export type StepStatus = (typeof STEP_STATUSES)[number];

/** Why a step is due when it is: its plan counted the days, someone chose the date, or a typo was mended. */
export const DATE_CAUSES = ['plan', 'hand', 'correction'] as const;
export type DateCause = (typeof DATE_CAUSES)[number];

export interface Step extends PlanStep {
  dueDate: CalendarDate;
  dateCause: DateCause;
  status: StepStatus;
  completedOn: CalendarDate | null;
  /** For everyone who sees the step. */
  comments: string;
  /** For the team alone. */
  internalNote: string;
}

export function isDone({ status }: { status: StepStatus }): boolean {
  return status === 'Completed' || status === 'Not required';
}
