import { todayAt } from '#domain/calendar/wall-clock.ts';
import { activityOf, type RecipientActivity, type StopReason } from '#domain/contracts/activity/activity.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { labelOf, ROLE_LABELS } from '#domain/contracts/party.ts';
import { isShutOut, relationTo } from '#domain/contracts/rights.ts';
import { isMuted } from '#domain/contracts/switch-reminders.ts';
import type { Account } from '#domain/identity/account.ts';
import { addressesOn, stillHears } from '#domain/messages/due-steps.ts';
import { isBlockedBy } from '#domain/teams/leave-team.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import { addressesHeldBack } from '../people/new-addresses.ts';
import { findRecipients } from '../people/recipients.ts';

/** Whether a contract's reminders reach one of its people. */
interface Reach extends Pick<RecipientActivity, 'lastSentAt' | 'failure'> {
  email: string;
  name: string | null;
  role: string;
  status: 'on' | 'off' | StopReason | 'unsubscribed' | 'held-back' | 'ended';
  /** Set if they chose "This is not me" and lost access. `retracted`: they have since undone that choice. */
  shutOut: { retracted: boolean } | null;
}

function cardOf(
  { agent, parties }: Contract,
  agentAccount: Account | null,
  email: string,
): Pick<Reach, 'name' | 'role'> {
  if (email === agent.email) return { name: agent.name ?? agentAccount?.name ?? null, role: 'Agent' };
  const party = parties.find((person) => person.email === email);
  // A recipient who is not a party must be on the agent's team.
  return party
    ? { name: party.name, role: labelOf(party) }
    : { name: null, role: ROLE_LABELS.txn_coordinator };
}

export async function reachOf(
  { db, activities, clock }: Pick<WorkerDependencies, 'db' | 'activities' | 'clock'>,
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
    const { lastSentAt, failure, stop } = activityOf(activity, email);
    const isOut = isShutOut(contract, email) && contract.parties.some((party) => party.email === email);
    if (relation === 'stranger' && !isOut) return [];
    const shutOut = relation === 'stranger' ? { retracted: stop !== 'not-me' } : null;
    const statusOf = (): Reach['status'] => {
      if (shutOut) return 'not-me';
      if (stop) return stop;
      if (isBlockedBy(agentAccount, email)) return 'stopped';
      if (!stillHears(contract, relation, today)) return 'ended';
      if (isMuted(contract, email, relation)) return 'off';
      if (recipients.some((recipient) => recipient.email === email && !recipient.enabled))
        return 'unsubscribed';
      return heldBack.has(email) ? 'held-back' : 'on';
    };
    return [
      { email, ...cardOf(contract, agentAccount, email), status: statusOf(), lastSentAt, failure, shutOut },
    ];
  });
}
