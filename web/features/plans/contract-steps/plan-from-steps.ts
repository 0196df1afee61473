import { resolveAudience } from '#domain/contracts/audience.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { isOptional, stepsFor } from '#domain/contracts/schedule/terms.ts';
import { inCountingOrder } from '#domain/plans/dependencies.ts';
import type { Plan, PlanStep } from '#domain/plans/plan.ts';
import { sameJson } from '#domain/same-json.ts';
import { insertInOrder } from '../step-editor/merge-steps.ts';
import { draftOfPlanStep, type StepDraft, toPlanStep } from '../step-editor/step-draft.ts';

type Deal = Pick<ContractRecord, 'side' | 'financing' | 'hoa' | 'time_of_day' | 'dates_needed'>;

/** Restores a step's settings from the original plan. Days that this contract wrote into a blank are no default. */
function restored(draft: StepDraft, original: PlanStep, { time_of_day }: Deal): PlanStep {
  const { timing, only, written, optional, doubt } = draftOfPlanStep(original);
  const { timeOfDay } = timing;
  const isBlank = written && original.kind === 'deadline' && sameJson(draft.timing.anchor, timing.anchor);
  const days = isBlank ? timing.days : draft.timing.days;
  return toPlanStep({
    ...draft,
    timing: draft.timing.anchor ? { ...draft.timing, days, timeOfDay } : { ...timing, days: '' },
    // The Time of Day Deadline differs for each contract, so it is not copied into the plan.
    cutOff: timeOfDay && draft.cutOff === time_of_day ? '' : draft.cutOff,
    only,
    written,
    optional,
    doubt,
  });
}

/**
 * Turns a contract's steps into a plan. What a contract does not store is taken from its `source` plan: each step's
 * condition, blanks and doubts, and the steps that are undated or do not apply to this deal.
 */
export function planFromSteps(typed: readonly StepDraft[], deal: Deal, source: Plan | undefined): PlanStep[] {
  // The plan says "our side", not buyers or sellers, since the next contract may represent the other side.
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
