import type { ChosenPlan, Contract } from '#domain/contracts/contract.ts';
import { BUILT_IN_PLANS } from '#domain/plans/built-in-plans.ts';
import type { PlanMessage } from '#domain/plans/plan-message.ts';
import type { WorkerDependencies } from '../../dependencies.ts';
import { type DraftTemplate, draftTemplatesFor } from '../templates.ts';

/** The messages of the version of a plan that a contract is on. */
export async function messagesOfPlan(
  { plans }: Pick<WorkerDependencies, 'plans'>,
  { id, version }: Pick<ChosenPlan, 'id' | 'version'>,
): Promise<readonly PlanMessage[]> {
  if (!version) return BUILT_IN_PLANS.find((plan) => plan.id === id)?.messages ?? [];
  return (await plans.load(id))?.messagesByVersion.get(version) ?? [];
}

/** What a contract's step drafts are made from: its plan's messages, and the templates by id. */
export async function draftSourcesOf(
  deps: WorkerDependencies,
  contract: Contract,
): Promise<{ messages: readonly PlanMessage[]; templates: Map<string, DraftTemplate> }> {
  const [messages, saved] = await Promise.all([
    messagesOfPlan(deps, contract.plan),
    contract.plan.version ? deps.plans.load(contract.plan.id) : null,
  ]);
  return { messages, templates: await draftTemplatesFor(deps, contract, saved?.agentEmail) };
}
