import type { Contract } from '#domain/contracts/contract.ts';
import type { Party } from '#domain/contracts/party.ts';
import { type Refused, refuse } from '#domain/decision.ts';
import { inboxOf } from '#domain/inbox.ts';
import { NOT_THEIR_CONTRACT } from '#domain/people/links/give-link.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import { consume, DAY_MS, type Limit, LimitReached } from '../limits/limits.ts';
import { queueMail } from '../outbox/outbox.ts';
import { type InvitationIds, invitationKey, LINK_INVITATION } from './link-letter.ts';
import { provideLink } from './links.ts';
import { loadMailAccess } from './mail-access.ts';
import { admitAddresses } from './new-addresses.ts';
import { findRecipients } from './recipients.ts';

const INSTEAD = 'You can copy the link and pass it on yourself';

const STOPPED = {
  'not-me': NOT_THEIR_CONTRACT,
  stopped: refuse('conflict', `This person has stopped e-mail about the contract. ${INSTEAD}`),
};

function limitsOn({ id, agent }: Contract, email: string): Limit[] {
  const inbox = inboxOf(email);
  return [
    { key: [LINK_INVITATION, 'from', agent.email], max: 500, windowMs: DAY_MS },
    { key: [LINK_INVITATION, 'between', agent.email, inbox], max: 20, windowMs: DAY_MS },
    { key: [LINK_INVITATION, 'about', id, inbox], max: 3, windowMs: DAY_MS },
  ];
}

/** Checks now what would make the mailer drop the invitation, so that the sender is told at once. */
async function refuseMail(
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

async function queueInvitation(
  { db, clock }: WorkerDependencies,
  ids: InvitationIds,
  to: string,
  limits: Limit[],
): Promise<void> {
  const now = clock();
  const expiresAt = new Date(Date.parse(now) + 3 * DAY_MS).toISOString();
  const mail = { key: invitationKey(ids), kind: LINK_INVITATION, to, details: {}, expiresAt };
  await db.transaction().execute(async (tx) => {
    if (await queueMail(tx, mail)) await consume(tx, limits, now);
  });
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
  try {
    await queueInvitation(deps, { contractId: contract.id, linkId, invitationId: linkId }, email, [limit]);
    return undefined;
  } catch (error) {
    if (error instanceof LimitReached)
      return `This person has been sent too many new links today. ${INSTEAD}`;
    throw error;
  }
}

interface Invite {
  contract: Contract;
  party: Party;
  sender: string;
  /** A repeat with the same id sends nothing more. */
  invitationId: string;
}

export async function invite(
  deps: WorkerDependencies,
  { contract, party, sender, invitationId }: Invite,
): Promise<{ ok: true; url: string } | Refused> {
  const { email } = party;
  if (!email) return refuse('invalid', `This person has no e-mail address. ${INSTEAD}`);
  const refused = await refuseMail(deps, contract, email);
  if (refused) return refused;
  const link = await provideLink(deps, contract, party, { kind: 'user', email: sender });
  if (!link.ok) return link;

  const ids = { contractId: contract.id, linkId: link.linkId, invitationId };
  await queueInvitation(deps, ids, email, limitsOn(contract, email)).catch((error: unknown) => {
    if (error instanceof LimitReached)
      error.message = `The limit of invitations for today has been reached. ${INSTEAD}`;
    throw error;
  });
  return link;
}
