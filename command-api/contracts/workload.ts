import { refuseField } from '#domain/decision.ts';
import { type AgentSide, workloadOf } from '#projections/teams/workload.ts';
import { RequestRefused } from '#workers/errors.ts';
import type { Dependencies } from '../dependencies.ts';

/** The agents whom the caller works for, including themselves, or just the one that `only` names. */
export async function narrowedWorkload(
  deps: Dependencies,
  caller: string,
  only: string | undefined,
): Promise<AgentSide[]> {
  const agents = (await workloadOf(deps, caller)).filter(({ agent }) => agent === (only ?? agent));
  if (agents.length === 0)
    throw new RequestRefused(refuseField('agent', "You may not see this person's contracts", 'forbidden'));
  return agents;
}
