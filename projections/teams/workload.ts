import type { Side } from '#domain/side.ts';
import type { Database } from '../database.ts';
import type { TeamAccess } from '../identity/team-access.ts';
import { agentsOf } from './agents-of.ts';

export interface AgentSide {
  agent: string;
  side: Side;
}

/** Whose contracts someone works on, and on which side: their own, and those of the agents whose teams they are on. */
export async function workloadOf(deps: TeamAccess & { db: Database }, email: string): Promise<AgentSide[]> {
  const workload: AgentSide[] = [{ agent: email, side: 'both' }];
  for (const { agent, side } of await agentsOf(deps.db, deps.accounts, email))
    if (!(await deps.refuseTeamMember(agent, email))) workload.push({ agent: agent.email, side });
  return workload;
}
