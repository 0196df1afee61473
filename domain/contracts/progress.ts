import type { WallClock } from '../calendar/wall-clock.ts';
import type { StepRecord } from './record.ts';
import { isDone } from './step.ts';

type Due = Pick<StepRecord, 'due_date' | 'due_time'>;
type DatedStep = Due & Pick<StepRecord, 'status'>;

/** The time at which a step with no cut-off becomes overdue. */
export const END_OF_DAY = '24:00';

/** The local date and time from which a step is overdue, as sortable text. */
export function dueMoment({ due_date, due_time }: Due): string {
  return `${due_date} ${due_time ?? END_OF_DAY}`;
}

/** A local date and time, as text that sorts with `dueMoment`. */
export const momentOf = ({ date, time }: WallClock): string => `${date} ${time}`;

/** `now` is the clock at the property. A step due today is not overdue, unless it has a cut-off that has passed. */
export function isOverdue(step: DatedStep, now: WallClock): boolean {
  return !isDone(step) && dueMoment(step) <= momentOf(now);
}

interface Progress<S> {
  done: number;
  total: number;
  /** The open step that is due first. */
  next: S | undefined;
}

export function progressOf<S extends DatedStep>(steps: readonly S[]): Progress<S> {
  const open = steps.filter((step) => !isDone(step));
  const next = open.reduce<S | undefined>(
    (first, step) => (first && dueMoment(first) <= dueMoment(step) ? first : step),
    undefined,
  );
  return { done: steps.length - open.length, total: steps.length, next };
}

export type Urgency = 'calm' | 'soon' | 'urgent';

export function urgencyOf(daysToClosing: number): Urgency {
  if (daysToClosing > 20) return 'calm';
  return daysToClosing > 10 ? 'soon' : 'urgent';
}
