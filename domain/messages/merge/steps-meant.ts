import type { Contract } from '../../contracts/contract.ts';

/**
 * The ids of the steps that `{{due.NAME}}` can mean. A template names a step as its plan does, and a change of plan
 * can give that step another id on the contract. If an older step has kept the name, the message's own step decides.
 */
export function stepsMeant({ plan, steps }: Contract, name: string, ownStepId: string | null): string[] {
  const renamed = Object.entries(plan.stepIds ?? {}).find(([inPlan]) => inPlan === name)?.[1];
  const ids = steps.map(({ id }) => id).filter((id) => id === name || id === renamed);
  return ownStepId && ids.includes(ownStepId) ? [ownStepId] : ids;
}
