import type { ContractRecord } from '#domain/contract/record.ts';
import { stepsFor } from '#domain/contract/schedule/schedule-plan.ts';
import { inCountingOrder } from '#domain/plans/dependencies.ts';
import type { Plan, PlanStep } from '#domain/plans/plan.ts';
import { weave } from '../step-editor/merge-steps.ts';
import { type StepDraft, toPlanStep } from '../step-editor/step-draft.ts';

/**
 * A contract's steps as a plan. The plan that it was made from gives back what a contract does not keep: when a step
 * applies, its blanks and doubts, and the steps that this deal's financing or HOA switched off.
 */
export function planFromSteps(
  drafts: readonly StepDraft[],
  deal: Pick<ContractRecord, 'financing' | 'hoa'>,
  source: Plan | undefined,
): PlanStep[] {
  const steps = drafts.map((draft): PlanStep => {
    const step = toPlanStep(draft);
    const original = source?.steps.find(({ id }) => id === step.id);
    if (!original) return step;
    const { only, written, doubt } = original;
    // A written-in date keeps its form's rule, which may move it or give it a cut-off.
    const timing = draft.timing.anchor ? step.timing : { ...step.timing, rule: original.timing.rule };
    return { ...step, timing, only, written, doubt };
  });
  if (!source) return steps;

  const switchedOn = stepsFor(source, deal);
  const extras: PlanStep[] = [];
  for (const step of inCountingOrder(source.steps)) {
    const { anchor } = step.timing;
    const canBeCounted =
      typeof anchor === 'string' || [...steps, ...extras].some(({ id }) => id === anchor.step);
    if (!switchedOn.includes(step) && canBeCounted) extras.push(step);
  }
  return weave(steps, extras, source.steps);
}
