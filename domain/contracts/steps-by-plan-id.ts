import type { ChosenPlan } from './contract.ts';
import type { Step } from './step.ts';

/** A contract's steps by the ids that its plan knows them by. */
export function stepsByPlanId({ stepIds = {} }: ChosenPlan, steps: readonly Step[]): Map<string, Step> {
  const renamed = new Map(Object.entries(stepIds).map(([inPlan, own]) => [own, inPlan]));
  // The plan's own id for a step wins over another step of the contract that happens to have that id.
  return new Map([
    ...steps.filter(({ id }) => !renamed.has(id)).map((step) => [step.id, step] as const),
    ...steps.flatMap((step) => {
      const inPlan = renamed.get(step.id);
      return inPlan ? [[inPlan, step] as const] : [];
    }),
  ]);
}
