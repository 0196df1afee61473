import { addDays, type CalendarDate } from '../../calendar/dates.ts';
import type { WallClock } from '../../calendar/wall-clock.ts';
import { closingOf, isLeftOver } from '../../contracts/awaited.ts';
import type { Contract } from '../../contracts/contract.ts';
import { isOverdue } from '../../contracts/progress.ts';
import { toStepRecord } from '../../contracts/record.ts';
import { isDone, isDueAtClosing, type Step } from '../../contracts/step.ts';
import { stepsByPlanId } from '../../contracts/steps-by-plan-id.ts';
import type { PlanMessage } from '../../plans/plan-message.ts';

/** Older news is no news, so an import, an upgrade or catching up on an old file brings no flood. */
export const DAYS_AFTER_COMPLETION = 7;

/** By the plan's id for a step: the day it was completed, or the day it is due while it is open. */
export type StepDays = Record<PlanMessage['when'], Record<string, CalendarDate>>;

/** Once the sale has closed, there is nothing more to say of the steps that led up to it. */
function stepsToWriteOf(contract: Contract): [planId: string, Step][] {
  if (contract.archive || contract.status === 'Cancelled') return [];
  const closing = closingOf(contract);
  return [...stepsByPlanId(contract.plan, contract.steps)].filter(
    ([, step]) =>
      !isLeftOver({ due_date: step.dueDate, timing: step.timing }, closing) ||
      (isDueAtClosing(step) && isDone(step)),
  );
}

export function stepDaysOf(contract: Contract): StepDays {
  const days: StepDays = { completed: {}, before: {} };
  for (const [planId, step] of stepsToWriteOf(contract)) {
    if (!isDone(step)) days.before[planId] = step.dueDate;
    else if (step.status === 'Completed' && step.completedOn) days.completed[planId] = step.completedOn;
  }
  return days;
}

export function lastDayOfDrafts({ completed, before }: StepDays): CalendarDate | null {
  const news = Object.values(completed).map((day) => addDays(day, DAYS_AFTER_COMPLETION));
  return [...news, ...Object.values(before)].sort().at(-1) ?? null;
}

/** The first day of a message's draft, if `today` is one of its days. */
export function firstDayOf(message: PlanMessage, days: StepDays, today: CalendarDate): CalendarDate | null {
  const { when, step } = message;
  const day = Object.hasOwn(days[when], step) ? days[when][step] : undefined;
  if (!day) return null;
  const [first, last] =
    when === 'before' ? [addDays(day, -message.days), day] : [day, addDays(day, DAYS_AFTER_COMPLETION)];
  return first <= today && today <= last ? first : null;
}

/** A moment at which a plan wants a message written. */
export interface Occasion {
  /** It leaves out the plan, so that moving to another with the same message does not bring it twice. */
  id: string;
  message: PlanMessage;
  step: Step;
  firstDay: CalendarDate;
}

/** `messages` are those of the version of the plan that the contract is on. `now` is at the property. */
export function occasionsOf(
  contract: Contract,
  messages: readonly PlanMessage[],
  now: WallClock,
): Occasion[] {
  const days = stepDaysOf(contract);
  const steps = new Map(stepsToWriteOf(contract));
  const occasions = messages.flatMap((message): Occasion[] => {
    const step = steps.get(message.step);
    const firstDay = firstDayOf(message, days, now.date);
    if (!step || !firstDay || isOverdue(toStepRecord(step, 0), now)) return [];
    const date = message.when === 'before' ? [step.dueDate, message.days] : [];
    const id = [message.when, step.id, message.template, ...date].join(':');
    return [{ id, message, step, firstDay }];
  });
  // Of two reminders in the same words, the later takes the place of the earlier.
  return occasions
    .toSorted((one, other) => other.firstDay.localeCompare(one.firstDay))
    .filter(
      ({ step, message }, place, all) =>
        all.findIndex((each) => each.step === step && each.message.template === message.template) === place,
    );
}
