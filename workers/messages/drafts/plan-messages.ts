import type { ChosenPlan } from '#domain/contracts/contract.ts';
import { BUILT_IN_PLANS } from '#domain/plans/built-in-plans.ts';
import type { PlanMessage } from '#domain/plans/plan-message.ts';
import type { WorkerDependencies } from '../../dependencies.ts';

/** The messages of the version of a plan that a contract is on. */
export async function messagesOfPlan(
  { plans }: Pick<WorkerDependencies, 'plans'>,
  { id, version }: Pick<ChosenPlan, 'id' | 'version'>,
): Promise<readonly PlanMessage[]> {
  if (!version) return BUILT_IN_PLANS.find((plan) => plan.id === id)?.messages ?? [];
  return (await plans.load(id))?.messagesByVersion.get(version) ?? [];
}
