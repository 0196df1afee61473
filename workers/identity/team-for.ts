import type { TeamMember } from '#domain/identity/account.ts';
import { loadAccount } from '#event-store/repositories.ts';
import type { TeamAccess } from '#projections/identity/team-access.ts';
import { RequestRefused } from '../errors.ts';

/**
 * The team that decides what `email` may do on an agent's contracts. The agent's own rights need no read. Throws if
 * they are on it, but are kept out just now.
 */
export async function teamFor(deps: TeamAccess, agentEmail: string, email: string): Promise<TeamMember[]> {
  const agent = agentEmail === email ? null : await loadAccount(deps.accounts, agentEmail);
  const refused = agent && (await deps.refuseTeamMember(agent, email));
  if (refused) throw new RequestRefused(refused);
  return agent?.team ?? [];
}
