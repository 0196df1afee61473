import type { Account } from '#domain/account/account.ts';
import { isBlockedBy } from '#domain/account/leave-team.ts';
import { activityOf, type StopReason } from '#domain/activity/activity.ts';
import type { Contract } from '#domain/contract/contract.ts';
import { isMuted } from '#domain/contract/people/reminders.ts';
import { type Relation, relationTo } from '#domain/contract/rights.ts';
import { loadAccount } from '#event-store/repositories.ts';
import type { ReminderParts } from './parts.ts';

export interface Standing {
  contract: Contract;
  agentAccount: Account | null;
  relation: Relation;
  /** The recipient's own choice. Blocking the agent stops every contract of theirs. */
  stop: StopReason | null;
  /** The team's choice. */
  muted: boolean;
}

/** How an address stands to a contract, from the streams. Null unless it is a recipient at this moment. */
export async function loadStanding(
  { contracts, accounts, activities }: Pick<ReminderParts, 'contracts' | 'accounts' | 'activities'>,
  contractId: string,
  email: string,
): Promise<Standing | null> {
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
