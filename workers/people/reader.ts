import { activityOf, type StopReason } from '#domain/contracts/activity/activity.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { type Relation, relationTo } from '#domain/contracts/rights.ts';
import { isMuted } from '#domain/contracts/switch-reminders.ts';
import type { Account } from '#domain/identity/account.ts';
import { isBlockedBy } from '#domain/teams/leave-team.ts';
import { loadAccount } from '#event-store/repositories.ts';
import type { WorkerDependencies } from '../dependencies.ts';

export interface Reader {
  contract: Contract;
  agentAccount: Account | null;
  relation: Relation;
  /** The recipient's own choice. Blocking the agent stops every contract of theirs. */
  stop: StopReason | null;
  /** The team's choice. */
  muted: boolean;
}

/** How an address stands to a contract, from the streams. Null unless it is a recipient at this moment. */
export async function loadReader(
  { contracts, accounts, activities }: Pick<WorkerDependencies, 'contracts' | 'accounts' | 'activities'>,
  contractId: string,
  email: string,
): Promise<Reader | null> {
  const contract = await contracts.load(contractId);
  if (!contract || contract.archive) return null;
  const agentAccount = await loadAccount(accounts, contract.agent.email);
  const relation = relationTo(contract, email, agentAccount?.team ?? []);
  if (relation === 'stranger') return null;
  const { stop } = activityOf(await activities.load(contractId), email);
  return {
    contract,
    agentAccount,
    relation,
    stop: stop ?? (isBlockedBy(agentAccount, email) ? 'stopped' : null),
    muted: isMuted(contract, email, relation),
  };
}
