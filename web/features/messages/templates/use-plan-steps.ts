import { DEFAULT_PLAN } from '#domain/plans/default-plan.ts';
import { usePlansQuery } from '#web/shared/contract/plans-api.ts';
import type { NamedStep } from '../field-picker.tsx';

/** The steps of the plans that an agent uses or has saved, each id once. Until there are any, the standard steps. */
export function usePlanSteps(agentEmail: string): NamedStep[] {
  const { Items = [], last_used = {} } = usePlansQuery(agentEmail).currentData ?? {};
  const own = Items.filter(({ id, owner }) => owner !== null || Object.values(last_used).includes(id));
  const steps = (own.length > 0 ? own : [DEFAULT_PLAN]).flatMap((plan) => plan.steps);
  return steps
    .filter((step) => steps.find(({ id }) => id === step.id) === step)
    .map(({ id, title }) => ({ step_id: id, title }));
}
