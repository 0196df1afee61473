import type { StopReason } from '#domain/contracts/activity/activity.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { type Relation, relationTo } from '#domain/contracts/rights.ts';
import { isMuted } from '#domain/contracts/switch-reminders.ts';
import type { Account } from '#domain/identity/account.ts';
import { stopOf } from '#domain/people/mail-stop.ts';
import { loadAccount } from '#event-store/repositories.ts';
import type { WorkerDependencies } from '../dependencies.ts';

interface MailAccess {
  contract: Contract;
  agentAccount: Account | null;
  relation: Relation;
  /** The recipient's own choice. Blocking the agent stops mail about all of that agent's contracts. */
  stop: StopReason | null;
  /** The team turned this person's reminders off. */
  muted: boolean;
}

/** An address's relation to a contract and its mail choices, from the streams. Null if it has no access. */
export async function loadMailAccess(
  { contracts, accounts, activities }: Pick<WorkerDependencies, 'contracts' | 'accounts' | 'activities'>,
  contractId: string,
  email: string,
): Promise<MailAccess | null> {
  const contract = await contracts.load(contractId);
  if (!contract || contract.archive) return null;
  const agentAccount = await loadAccount(accounts, contract.agent.email);
  const relation = relationTo(contract, email, agentAccount?.team ?? []);
  if (relation === 'stranger') return null;
  return {
    contract,
    agentAccount,
    relation,
    stop: stopOf(await activities.load(contractId), agentAccount, email),
    muted: isMuted(contract, email, relation),
  };
}
