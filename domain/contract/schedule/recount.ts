import type { CalendarDate } from '../../calendar/dates.ts';
import { inCountingOrder } from '../../plans/dependencies.ts';
import { isDone, isDueAtClosing } from '../step.ts';
import { countFrom, startOf, type Timeline, withStep } from './timeline.ts';

/** A due date that a change calls for. */
export interface Offer {
  stepId: string;
  before: CalendarDate;
  after: CalendarDate;
  explanation: string;
  declined: boolean;
}

/**
 * The dates that should follow when a timeline changes from `before` to `after`: those of open steps whose
 * count now starts on another day. Pinned dates stay, and so does a declined one, with all that is counted
 * from it. Nothing moves by itself: these are offered.
 */
export function recount(before: Timeline, after: Timeline, declined: readonly string[] = []): Offer[] {
  const offers: Offer[] = [];
  let timeline = after;
  for (const step of inCountingOrder(after.steps)) {
    const { id: stepId, timing, dueDate } = step;
    const old = before.steps.find(({ id }) => id === stepId);
    if (
      !timing ||
      !old?.timing ||
      old.dueDate !== dueDate ||
      step.pinned ||
      isDone(step) ||
      isDueAtClosing(step)
    )
      continue;
    if (startOf(timing.anchor, timeline).date === startOf(old.timing.anchor, before).date) continue;
    const { date, explanation } = countFrom(timing, timeline);
    if (date === dueDate) continue;
    offers.push({ stepId, before: dueDate, after: date, explanation, declined: declined.includes(stepId) });
    if (!declined.includes(stepId)) timeline = withStep(timeline, stepId, { dueDate: date });
  }
  return after.steps.flatMap(({ id }) => offers.find(({ stepId }) => stepId === id) ?? []);
}
