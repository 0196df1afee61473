import type { CalendarDate } from '../calendar/dates.ts';
import type { RuleId } from '../plans/deadlines/rules.ts';
import type { StepDescription, StepRole, Timing } from '../plans/plan.ts';

export const STEP_STATUSES = ['Not Started', 'In-progress', 'Completed', 'Not required'] as const;
export type StepStatus = (typeof STEP_STATUSES)[number];

/** The source of a due date: counted by the plan, chosen by hand, set by an amendment, or corrected. */
export const DATE_CAUSES = ['plan', 'hand', 'amendment', 'correction'] as const;
export type DateCause = (typeof DATE_CAUSES)[number];

export interface Step extends StepDescription {
  id: string;
  role: StepRole;
  /** Null for a step that has only a date. */
  timing: Timing | null;
  /** On a step that has only a date: the rule that a new date for it goes through. */
  rule?: RuleId | undefined;
  dueDate: CalendarDate;
  /** The cut-off, `HH:mm` at the property, or null when the day runs to its end. */
  dueTime: string | null;
  dateCause: DateCause;
  /** The date was chosen and not counted, so no other change offers to move it. */
  pinned: boolean;
  /** How the date was counted, as explained at the time. */
  explanation: string | null;
  status: StepStatus;
  /** Null on a completed step when nobody knows the day. */
  completedOn: CalendarDate | null;
  /** For everyone who sees the step. */
  comments: string;
  /** Visible only to the team. */
  internalNote: string;
}

/** In an edit, the completion date of a step that was done on a day that nobody knows. */
export const UNKNOWN_DAY = 'unknown';

export const UNSTARTED = {
  status: 'Not Started',
  completedOn: null,
  comments: '',
  internalNote: '',
} as const;

export function isDone({ status }: { status: StepStatus }): boolean {
  return status === 'Completed' || status === 'Not required';
}

/** True of an imported contract's past steps. Their completion affects no count and no on-time rate. */
export function isDoneOnUnknownDay(step: { status: StepStatus; completed_on: CalendarDate | null }): boolean {
  return step.status === 'Completed' && step.completed_on === null;
}

/** The closing step, and those that go with it, have no date but the closing date. */
export function isDueAtClosing({ role }: { role: StepRole }): boolean {
  return role === 'closing' || role === 'with-closing';
}
