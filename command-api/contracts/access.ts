import type { Contract } from '#domain/contracts/contract.ts';
import {
  accessTo,
  CONTRACT_DELETED,
  type ContractAccess,
  NO_SUCH_CONTRACT,
  officeAccessTo,
  type Right,
  refuseAccess,
} from '#domain/contracts/rights.ts';
import type { TeamMember } from '#domain/identity/account.ts';
import type { Roster } from '#domain/teams/roster.ts';
import { brokerageOf } from '#event-store/repositories.ts';
import { RequestRefused } from '#workers/errors.ts';
import { teamFor } from '#workers/identity/team-for.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Caller } from '../http/api.ts';

type Sources = Pick<Dependencies, 'contracts' | 'accounts' | 'brokerages' | 'refuseTeamMember'>;

/** Loads a contract, archived or not, and throws unless the user has `right`. Reads the log, not views. */
export async function openContract(
  deps: Sources,
  id: string,
  { email, key }: Caller,
  right: Right,
): Promise<ContractAccess & { contract: Contract; team: TeamMember[]; brokerage: Roster | null }> {
  const contract = await deps.contracts.load(id);
  if (!contract) throw new RequestRefused(NO_SUCH_CONTRACT);
  const [team, brokerage] = await Promise.all([
    teamFor(deps, contract.agent.email, email),
    brokerageOf(deps.brokerages, contract),
  ]);
  const access = key?.brokerageId
    ? officeAccessTo(contract, key.brokerageId)
    : accessTo(contract, email, { team, brokerage });
  const refused = refuseAccess(access, 'view') ?? refuseAccess(access, right);
  if (refused) throw new RequestRefused(refused);
  return { ...access, contract, team, brokerage };
}

/** As `openContract`, but a deleted contract is gone for everyone but its team and broker. */
export async function openToRead(
  deps: Sources,
  id: string,
  caller: Caller,
  right: Right = 'view',
): ReturnType<typeof openContract> {
  const opened = await openContract(deps, id, caller, right);
  if (opened.contract.archive && !opened.rights.includes('internal'))
    throw new RequestRefused(CONTRACT_DELETED);
  return opened;
}

/** Throws unless the user may edit the contract, and it is not deleted. */
export async function editableContract(deps: Sources, id: string, caller: Caller): Promise<Contract> {
  const { contract } = await openContract(deps, id, caller, 'edit');
  if (contract.archive) throw new RequestRefused(CONTRACT_DELETED);
  return contract;
}
