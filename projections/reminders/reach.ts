import type { Account } from '#domain/account/account.ts';
import { activityOf, type RecipientActivity, type StopReason } from '#domain/activity/activity.ts';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import type { Contract } from '#domain/contract/contract.ts';
import { PARTY_CARDS } from '#domain/contract/party.ts';
import { relationTo } from '#domain/contract/rights.ts';
import { addressesOn, stillHears } from './due-steps.ts';
import { addressesHeldBack } from './new-addresses.ts';
import type { ReminderParts } from './parts.ts';
import { findRecipients } from './recipients.ts';

/** Whether a contract's reminders reach one of its people. */
export interface Reach extends Pick<RecipientActivity, 'lastSentAt' | 'failure'> {
  email: string;
  name: string | null;
  role: string;
  status: 'on' | StopReason | 'unsubscribed' | 'held-back' | 'ended';
}

function cardOf(
  { agent, parties }: Contract,
  agentAccount: Account | null,
  email: string,
): Pick<Reach, 'name' | 'role'> {
  const named = [{ ...agent, name: agent.name ?? agentAccount?.name, role: 'agent' }, ...parties].find(
    (person) => person.email === email,
  );
  // The only recipients without a card are on the agent's team.
  const role = named?.role ?? 'txn_coordinator';
  return { name: named?.name ?? null, role: PARTY_CARDS.find((card) => card.role === role)?.label ?? role };
}

export async function reachOf(
  { db, activities, clock }: Pick<ReminderParts, 'db' | 'activities' | 'clock'>,
  contract: Contract,
  agentAccount: Account | null,
): Promise<Reach[]> {
  const team = agentAccount?.team ?? [];
  const emails = [...new Set([...addressesOn(contract), ...team.map(({ email }) => email)])];
  const [activity, recipients, heldBack] = await Promise.all([
    activities.load(contract.id),
    findRecipients(db, emails),
    addressesHeldBack(db, contract.agent.email, emails),
  ]);
  const today = todayAt(clock(), contract.property.timeZone);

  return emails.flatMap((email) => {
    const relation = relationTo(contract, email, team);
    if (relation === 'stranger') return [];
    const { lastSentAt, failure, stop } = activityOf(activity, email);
    const statusOf = (): Reach['status'] => {
      if (stop) return stop;
      if (!stillHears(contract, relation, today)) return 'ended';
      if (recipients.some((recipient) => recipient.email === email && !recipient.enabled))
        return 'unsubscribed';
      return heldBack.has(email) ? 'held-back' : 'on';
    };
    return [{ email, ...cardOf(contract, agentAccount, email), status: statusOf(), lastSentAt, failure }];
  });
}
