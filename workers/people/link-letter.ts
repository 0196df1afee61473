import { recordInvitation } from '#domain/people/links/give-link.ts';
import type { ReminderParts } from '../dependencies.ts';
import type { AfterDelivery } from '../outbox/delivery.ts';
import type { Composer } from '../outbox/letter.ts';
import { tokensOf } from './link-tokens.ts';
import { invitationLetter } from './link-wording.ts';
import { holderOf, pagePath } from './links.ts';
import { loadStanding } from './reader.ts';
import { addRecipients, findRecipients } from './recipients.ts';

export const LINK_INVITATION = 'link-invitation';

export interface InvitationIds {
  contractId: string;
  linkId: string;
  invitationId: string;
}

/** The key says all that the mail needs, so the outbox never holds a token. */
export function invitationKey({ contractId, linkId, invitationId }: InvitationIds): string {
  return [LINK_INVITATION, contractId, linkId, invitationId].join(':');
}

function idsIn(key: string): InvitationIds {
  const [, contractId = '', linkId = '', invitationId = ''] = key.split(':');
  return { contractId, linkId, invitationId };
}

/** An invitation is dropped if its link has ended, or its reader has said stop, since it was queued. */
export function invitationComposer(parts: ReminderParts): Composer {
  const { db, publicUrl } = parts;
  return async ({ key, to: email }) => {
    const { contractId, linkId } = idsIn(key);
    const holder = await holderOf(parts, contractId, linkId);
    const standing = await loadStanding(parts, contractId, email);
    if (holder?.party.email !== email || !standing || standing.stop) return null;

    await addRecipients(db, [email]);
    const [recipient] = await findRecipients(db, [email]);
    if (!recipient?.enabled) return null;
    return invitationLetter({
      ...holder,
      agentName: holder.contract.agent.name ?? standing.agentAccount?.name ?? null,
      linkUrl: publicUrl + pagePath(await tokensOf(db, contractId, linkId)),
      publicUrl,
      token: recipient.token,
    });
  };
}

export function invitationRecorder({ activities }: ReminderParts): AfterDelivery {
  return async ({ key, to: email, about: [partyId], ...outcome }) => {
    if (!partyId) return;
    const { contractId, ...ids } = idsIn(key);
    await activities.execute(contractId, {
      actor: { kind: 'system' },
      decide: (activity) => recordInvitation(activity, { ...ids, partyId, email, ...outcome }),
    });
  };
}
