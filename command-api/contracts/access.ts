import type { TeamMember } from '#domain/account/team.ts';
import type { Contract } from '#domain/contract/contract.ts';
import {
  deny,
  may,
  NO_SUCH_CONTRACT,
  type Relation,
  type Right,
  relationTo,
} from '#domain/contract/rights.ts';
import { teamFor } from '#event-store/repositories.ts';
import { RequestRefused } from '../http/refusals.ts';
import type { Services } from '../services.ts';

/** Throws unless the agent's trial or subscription lets them and their team list, create and archive. */
export type Gate = (agentEmail: string) => Promise<void>;

/** Reads a contract, archived or not, for someone who must have a right on it. Both come from the log itself. */
export async function openContract(
  { contracts, accounts }: Pick<Services, 'contracts' | 'accounts'>,
  id: string,
  email: string,
  right: Right,
): Promise<{ contract: Contract; relation: Relation; team: TeamMember[] }> {
  const contract = await contracts.load(id);
  if (!contract) throw new RequestRefused(NO_SUCH_CONTRACT);
  const team = await teamFor(accounts, contract.agent.email, email);
  const relation = relationTo(contract, email, team);
  if (!may(relation, right)) throw new RequestRefused(deny(may(relation, 'view') ? right : 'view'));
  return { contract, relation, team };
}
