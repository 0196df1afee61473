import type { Activity } from '#domain/contracts/activity/activity.ts';
import { NO_SUCH_CONTRACT } from '#domain/contracts/rights.ts';
import { addressesOn } from '#domain/messages/due-steps.ts';
import type { MessageScene } from '#domain/messages/readers.ts';
import { loadAccount } from '#event-store/repositories.ts';
import type { WorkerDependencies } from '../../dependencies.ts';
import { RequestRefused } from '../../errors.ts';
import { loadLinkFacts } from '../../people/links.ts';
import { findRecipients } from '../../people/recipients.ts';

/** Reads the streams, so that rights are those of this moment. A command passes the `activity` that it decides on. */
export async function loadScene(
  deps: WorkerDependencies,
  contractId: string,
  sender: string,
  activity?: Activity,
): Promise<MessageScene> {
  const current = activity ?? (await deps.activities.load(contractId));
  const facts = await loadLinkFacts(deps, contractId);
  if (!facts) throw new RequestRefused(NO_SUCH_CONTRACT);
  const [agentAccount, senderAccount, recipients] = await Promise.all([
    loadAccount(deps.accounts, facts.contract.agent.email),
    loadAccount(deps.accounts, sender),
    findRecipients(deps.db, addressesOn(facts.contract)),
  ]);
  const unsubscribed = recipients.flatMap(({ email, enabled }) => (enabled ? [] : email));
  return {
    ...facts,
    activity: current,
    agentAccount,
    sender,
    senderAccount,
    unsubscribed,
    now: deps.clock(),
  };
}
