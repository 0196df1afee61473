import type { Contract } from '#domain/contracts/contract.ts';
import { type Refused, refuse } from '#domain/decision.ts';
import { inboxOf } from '#domain/inbox.ts';
import { NOT_THEIR_CONTRACT } from '#domain/people/links/give-link.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import { consume, DAY_MS, LimitReached } from '../limits/limits.ts';
import { queueMail } from '../outbox/outbox.ts';
import { invitationKey, LINK_INVITATION } from './link-letter.ts';
import { loadMailAccess } from './mail-access.ts';
import { admitAddresses } from './new-addresses.ts';
import { findRecipients } from './recipients.ts';

export const INSTEAD = 'You can copy the link and pass it on yourself';

const STOPPED = {
  'not-me': NOT_THEIR_CONTRACT,
  stopped: refuse('conflict', `This person has stopped e-mail about the contract. ${INSTEAD}`),
};

/** Checks now what would make the mailer drop the invitation, so that the sender is told at once. */
export async function refuseMail(
  deps: WorkerDependencies,
  contract: Contract,
  email: string,
): Promise<Refused | undefined> {
  const { db, clock } = deps;
  const stop = (await loadMailAccess(deps, contract.id, email))?.stop;
  if (stop) return STOPPED[stop];
  const [recipient] = await findRecipients(db, [email]);
  if (recipient?.enabled === false) return refuse('conflict', `This person has unsubscribed. ${INSTEAD}`);
  const introduction = { account: contract.agent.email, email };
  const admitted = await db
    .transaction()
    .execute((tx) => admitAddresses(tx, [introduction], clock().slice(0, 10)));
  if (admitted.length > 0) return undefined;
  return refuse('too-many', `The limit of new addresses for today has been reached. ${INSTEAD}`);
}

/** Mails a replacement link, at most once. Returns the reason if it cannot be mailed. */
export async function mailReplacement(
  deps: WorkerDependencies,
  contract: Contract,
  email: string,
  linkId: string,
): Promise<string | undefined> {
  const refused = await refuseMail(deps, contract, email);
  if (refused) return refused.refusal.message;
  // Rate-limited, because an agent can cause replacements at will by changing their team.
  const limit = {
    key: ['link-replacement', contract.agent.email, inboxOf(email)],
    max: 50,
    windowMs: DAY_MS,
  };
  const now = deps.clock();
  const key = invitationKey({ contractId: contract.id, linkId, invitationId: linkId });
  const expiresAt = new Date(Date.parse(now) + 3 * DAY_MS).toISOString();
  try {
    await deps.db.transaction().execute(async (tx) => {
      if (await queueMail(tx, { key, kind: LINK_INVITATION, to: email, details: {}, expiresAt }))
        await consume(tx, [limit], now);
    });
    return undefined;
  } catch (error) {
    if (error instanceof LimitReached)
      return `This person has been sent too many new links today. ${INSTEAD}`;
    throw error;
  }
}
