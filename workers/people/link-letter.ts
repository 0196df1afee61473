import { recordInvitation } from '#domain/people/links/give-link.ts';
import type { LetterKind } from '../letters.ts';
import type { Letter } from '../outbox/letter.ts';
import { tokensOf } from './link-tokens.ts';
import { linkWording } from './link-wording.ts';
import { holderOf, pagePath } from './links.ts';
import { loadMailAccess } from './mail-access.ts';
import { recipientOf } from './recipients.ts';

export const LINK_INVITATION = 'link-invitation';

export interface InvitationIds {
  contractId: string;
  linkId: string;
  invitationId: string;
}

/** The mail is composed from the ids in its key, so the outbox never holds a token. */
export function invitationKey({ contractId, linkId, invitationId }: InvitationIds): string {
  return [LINK_INVITATION, contractId, linkId, invitationId].join(':');
}

function idsIn(key: string): InvitationIds {
  const [, contractId = '', linkId = '', invitationId = ''] = key.split(':');
  return { contractId, linkId, invitationId };
}

/** Brings someone the link that replaced theirs. */
export const linkLetter: LetterKind = {
  kind: LINK_INVITATION,

  /** Drops the invitation if, since it was queued, its link ended or its recipient stopped their mail. */
  async compose({ key, to: email }, deps): Promise<Letter | null> {
    const { db, publicUrl } = deps;
    const { contractId, linkId } = idsIn(key);
    const holder = await holderOf(deps, contractId, linkId);
    const access = await loadMailAccess(deps, contractId, email);
    if (holder?.party.email !== email || !access || access.stop) return null;

    const recipient = await recipientOf(db, email);
    if (!recipient?.enabled) return null;
    return linkWording({
      ...holder,
      agentName: holder.contract.agent.name ?? access.agentAccount?.name ?? null,
      linkUrl: publicUrl + pagePath(await tokensOf(db, contractId, linkId)),
      publicUrl,
      token: recipient.token,
    });
  },

  async afterDelivery({ key, to: email, about: [partyId], ...outcome }, { activities }): Promise<void> {
    if (!partyId) return;
    const { contractId, ...ids } = idsIn(key);
    await activities.execute(contractId, {
      actor: { kind: 'system' },
      decide: (activity) => recordInvitation(activity, { ...ids, partyId, email, ...outcome }),
    });
  },
};
