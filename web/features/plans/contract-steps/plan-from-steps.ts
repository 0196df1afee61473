import { resolveAudience } from '#domain/contracts/audience.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { isOptional, stepsFor } from '#domain/contracts/schedule/terms.ts';
import { inCountingOrder } from '#domain/plans/dependencies.ts';
import type { Plan, PlanStep } from '#domain/plans/plan.ts';
import { sameJson } from '#domain/same-json.ts';
import { insertInOrder } from '../step-editor/merge-steps.ts';
import { draftOfPlanStep, type StepDraft, toPlanStep } from '../step-editor/step-draft.ts';

type Deal = Pick<ContractRecord, 'side' | 'financing' | 'hoa' | 'time_of_day' | 'dates_needed'>;

/** What one contract wrote into a blank of the form is no default for the next, so the step gets its blank back. */
function restored(draft: StepDraft, original: PlanStep, { time_of_day }: Deal): PlanStep {
  const { timing, only, written, optional, doubt } = draftOfPlanStep(original);
  const { timeOfDay } = timing;
  const isBlank = written && original.kind === 'deadline' && sameJson(draft.timing.anchor, timing.anchor);
  const days = isBlank ? timing.days : draft.timing.days;
  return toPlanStep({
    ...draft,
    timing: draft.timing.anchor ? { ...draft.timing, days, timeOfDay } : { ...timing, days: '' },
    // Each contract has a Time of Day Deadline of its own.
    cutOff: timeOfDay && draft.cutOff === time_of_day ? '' : draft.cutOff,
    only,
    written,
    optional,
    doubt,
  });
}

/**
 * A contract's steps as a plan. The plan that it was made from gives back what a contract does not keep: when a step
 * applies, its blanks and doubts, the steps that still need a date, and those that the financing or HOA switched off.
 */
export function planFromSteps(typed: readonly StepDraft[], deal: Deal, source: Plan | undefined): PlanStep[] {
  // The next contract's clients may be on the other side.
  const clients = resolveAudience('our-side', deal.side);
  const drafts = typed.map(
    (draft): StepDraft => (draft.audience === clients ? { ...draft, audience: 'our-side' } : draft),
  );
  if (!source) return drafts.map(toPlanStep);
  const switchedOn = stepsFor(source, deal);
  const known = drafts.map(({ id }) => id);
  const canBeCounted = ({ timing: { anchor } }: PlanStep): boolean =>
    typeof anchor === 'string' || known.includes(anchor.step);

  const extras: PlanStep[] = [];
  for (const step of inCountingOrder(source.steps)) {
    const isKept =
      !switchedOn.includes(step) ||
      isOptional(step, source.steps) ||
      deal.dates_needed?.some(({ step_id }) => step_id === step.id);
    if (!isKept || known.includes(step.id) || !canBeCounted(step)) continue;
    extras.push(step);
    known.push(step.id);
  }
  const steps = drafts.map((draft) => {
    const original = source.steps.find(({ id }) => id === draft.id);
    const step = original ? restored(draft, original, deal) : toPlanStep(draft);
    return canBeCounted(step) ? step : { ...step, timing: { ...step.timing, anchor: 'acceptance' as const } };
  });
  return insertInOrder(steps, extras, source.steps);
}
