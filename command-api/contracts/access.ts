import type { Contract } from '#domain/contracts/contract.ts';
import { deny, NO_SUCH_CONTRACT, type Right, type Standing, standingOn } from '#domain/contracts/rights.ts';
import type { TeamMember } from '#domain/teams/team.ts';
import { brokerageOf, teamFor } from '#event-store/repositories.ts';
import type { Services } from '../dependencies.ts';
import { RequestRefused } from '../http/refusals.ts';

/** Throws unless the agent's trial or subscription lets them and their team list, create and archive. */
export type Gate = (agentEmail: string) => Promise<void>;

/** Reads a contract, archived or not, for someone who must have a right on it. Both come from the log itself. */
export async function openContract(
  { contracts, accounts, brokerages }: Pick<Services, 'contracts' | 'accounts' | 'brokerages'>,
  id: string,
  email: string,
  right: Right,
): Promise<Standing & { contract: Contract; team: TeamMember[] }> {
  const contract = await contracts.load(id);
  if (!contract) throw new RequestRefused(NO_SUCH_CONTRACT);
  const [team, brokerage] = await Promise.all([
    teamFor(accounts, contract.agent.email, email),
    brokerageOf(brokerages, contract),
  ]);
  const { relation, rights } = standingOn(contract, email, { team, brokerage });
  if (!rights.includes(right)) throw new RequestRefused(deny(rights.includes('view') ? right : 'view'));
  return { contract, relation, rights, team };
}
