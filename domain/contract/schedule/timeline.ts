import type { CalendarDate } from '../../calendar/dates.ts';
import { type Deadline, deadline } from '../../deadlines/deadline.ts';
import { anchorStep } from '../../plans/dependencies.ts';
import type { Anchor, Timing } from '../../plans/plan.ts';
import type { Contract } from '../contract.ts';
import { isDone, isDueAtClosing, type Step } from '../step.ts';

/** As much of a contract as its dates are counted from. */
export type Timeline = Pick<Contract, 'acceptanceDate' | 'steps'>;

export interface Start {
  date: CalendarDate;
  /** As in "5 days after …". */
  name: string;
}

/** Day 0 of a count. A step whose completion date is unknown starts no clock: its due date stands. */
export function startOf(anchor: Anchor, { acceptanceDate, steps }: Timeline): Start {
  const step = anchorStep(anchor, steps);
  if (!step) return { date: acceptanceDate, name: 'acceptance' };
  // Federal law counts from the day of signing itself, whichever day was planned.
  if (step.role === 'signing' && anchor === 'signing')
    return { date: step.completedOn ?? step.dueDate, name: step.role };
  if (typeof anchor === 'string') return { date: step.dueDate, name: step.role };
  // A step that not everyone sees is not named in a sentence that they may read.
  const name = step.audience === 'everyone' ? `"${step.title}"` : 'an earlier step';
  const { completedOn, dueDate } = step;
  if (completedOn === null || (anchor.capped && completedOn > dueDate))
    return { date: dueDate, name: `the due date of ${name}` };
  return { date: completedOn, name: `the completion of ${name}` };
}

export function countFrom({ anchor, days, rule, or_later }: Timing, timeline: Timeline): Deadline {
  const start = startOf(anchor, timeline);
  const counted = deadline(rule, start.date, days, start.name);
  if (!or_later || !anchorStep(or_later, timeline.steps)) return counted;
  const other = countFrom({ anchor: { step: or_later.step }, days: or_later.days, rule }, timeline);
  return other.date > counted.date ? other : counted;
}

const LEFT_BEHIND = 'This date was counted earlier, and has not followed a later change';

function explanationNow(step: Step, timeline: Timeline): string | null {
  const { timing, explanation } = step;
  if (!timing || !explanation || step.pinned || isDone(step) || isDueAtClosing(step)) return explanation;
  const counted = countFrom(timing, timeline);
  return counted.date === step.dueDate ? counted.explanation : LEFT_BEHIND;
}

/** For showing: a stored explanation turns false once the step's start moves and the step does not. */
export function explainedAnew<T extends Timeline>(timeline: T): T {
  return {
    ...timeline,
    steps: timeline.steps.map((step) => ({ ...step, explanation: explanationNow(step, timeline) })),
  };
}

/** Whether an open step is counted from this one, so that the day it really happened must be asked. */
export function startsClock(
  { id, role }: Pick<Step, 'id' | 'role'>,
  steps: readonly Pick<Step, 'timing' | 'status'>[],
): boolean {
  const isThis = (anchor: Anchor): boolean =>
    typeof anchor === 'object' ? anchor.step === id : anchor === 'signing' && role === 'signing';
  return steps.some(
    ({ timing, status }) =>
      timing && (isThis(timing.anchor) || timing.or_later?.step === id) && !isDone({ status }),
  );
}

export function stepsWith(steps: readonly Step[], stepId: string, changes: Partial<Step>): Step[] {
  return steps.map((step) => (step.id === stepId ? { ...step, ...changes } : step));
}

export function withStep<T extends Timeline>(timeline: T, stepId: string, changes: Partial<Step>): T {
  return { ...timeline, steps: stepsWith(timeline.steps, stepId, changes) };
}
