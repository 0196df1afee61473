import { refuseField } from '#domain/decision.ts';
import { type AgentSide, workloadOf } from '#projections/teams/workload.ts';
import type { Services } from '../dependencies.ts';
import { RequestRefused } from '../http/refusals.ts';

/** All the agents whom the caller works for, themselves included, or the one of them that a filter names. */
export async function narrowedWorkload(
  services: Services,
  caller: string,
  only: string | undefined,
): Promise<AgentSide[]> {
  const agents = (await workloadOf(services, caller)).filter(({ agent }) => agent === (only ?? agent));
  if (agents.length === 0)
    throw new RequestRefused(refuseField('agent', "You may not see this person's contracts", 'forbidden'));
  return agents;
}
