import { activityOf } from '#domain/activity/activity.ts';
import type { Contract } from '#domain/contract/contract.ts';
import type { Party } from '#domain/contract/party.ts';
import { type Refused, refuse } from '#domain/decision.ts';
import { invitationKey, LINK_INVITATION } from '#projections/client-links/invitation-mail.ts';
import { type LinkParts, provideLink } from '#projections/client-links/links.ts';
import { queueMail } from '#projections/mail/outbox.ts';
import { admitAddresses } from '#projections/reminders/new-addresses.ts';
import { findRecipients } from '#projections/reminders/recipients.ts';
import { inboxOf } from '../limits/inbox.ts';
import { DAY_MS, type Limit, spend } from '../limits/limits.ts';

const INSTEAD = 'You can copy the link and pass it on yourself';

const STOPPED = {
  'not-me': 'The owner of this address says that the contract is not theirs. Please check the address',
  stopped: `This person has stopped e-mail about the contract. ${INSTEAD}`,
};

function limitsOn({ id, agent }: Contract, email: string): Limit[] {
  const inbox = inboxOf(email);
  return [
    { key: [LINK_INVITATION, 'from', agent.email], max: 500, windowMs: DAY_MS },
    { key: [LINK_INVITATION, 'between', agent.email, inbox], max: 20, windowMs: DAY_MS },
    { key: [LINK_INVITATION, 'about', id, inbox], max: 3, windowMs: DAY_MS },
  ];
}

/** The sender is told at once of what would make the mailer drop the invitation. */
async function refuseMail(
  { db, activities, clock }: LinkParts,
  contract: Contract,
  email: string,
): Promise<Refused | undefined> {
  const { stop } = activityOf(await activities.load(contract.id), email);
  if (stop) return refuse('conflict', STOPPED[stop]);
  const [recipient] = await findRecipients(db, [email]);
  if (recipient?.enabled === false) return refuse('conflict', `This person has unsubscribed. ${INSTEAD}`);
  const introduction = { account: contract.agent.email, email };
  const admitted = await db
    .transaction()
    .execute((tx) => admitAddresses(tx, [introduction], clock().slice(0, 10)));
  if (admitted.length > 0) return undefined;
  return refuse('too-many', `The limit of new addresses for today has been reached. ${INSTEAD}`);
}

interface Invite {
  contract: Contract;
  party: Party;
  sender: string;
  /** A repeat with the same id sends nothing more. */
  invitationId: string;
}

export async function invite(
  parts: LinkParts,
  { contract, party, sender, invitationId }: Invite,
): Promise<{ ok: true; url: string } | Refused> {
  const { email } = party;
  if (!email) return refuse('invalid', `This person has no e-mail address. ${INSTEAD}`);
  const refused = await refuseMail(parts, contract, email);
  if (refused) return refused;
  const link = await provideLink(parts, contract, party, { kind: 'user', email: sender });
  if (!link.ok) return link;

  const now = parts.clock();
  const mail = {
    key: invitationKey({ contractId: contract.id, linkId: link.linkId, invitationId }),
    kind: LINK_INVITATION,
    to: email,
    details: {},
    expiresAt: new Date(Date.parse(now) + 3 * DAY_MS).toISOString(),
  };
  await parts.db.transaction().execute(async (tx) => {
    if (await queueMail(tx, mail)) await spend(tx, limitsOn(contract, email), now);
  });
  return link;
}
