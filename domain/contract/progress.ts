import type { CalendarDate } from '../calendar/dates.ts';
import type { StepRecord } from './record.ts';
import { isDone } from './step.ts';

type DatedStep = Pick<StepRecord, 'status' | 'due_date'>;

/** `today` is the date at the property. A step due today is not overdue. */
export function isOverdue(step: DatedStep, today: CalendarDate): boolean {
  return !isDone(step) && step.due_date < today;
}

export interface Progress<S> {
  done: number;
  total: number;
  /** The open step that is due first. */
  next: S | undefined;
}

export function progressOf<S extends DatedStep>(steps: readonly S[]): Progress<S> {
  const open = steps.filter((step) => !isDone(step));
  const next = open.reduce<S | undefined>(
    (first, step) => (first && first.due_date <= step.due_date ? first : step),
    undefined,
  );
  return { done: steps.length - open.length, total: steps.length, next };
}

export type Urgency = 'calm' | 'soon' | 'urgent';

export function urgencyOf(daysToClosing: number): Urgency {
  if (daysToClosing > 20) return 'calm';
  return daysToClosing > 10 ? 'soon' : 'urgent';
}
