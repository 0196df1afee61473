import { z } from 'zod';
import type { Invitation } from '#domain/brokerages/brokerage.ts';
import { isBlockedBy } from '#domain/teams/leave-team.ts';
import { loadAccountOrFail } from '#event-store/repositories.ts';
import { parseStream } from '#event-store/streams.ts';
import type { LetterKind } from '../letters.ts';
import { queueInvitationMail } from '../limits/invitation-mail.ts';
import type { Letter } from '../outbox/letter.ts';

export const INVITATION_MAIL = 'brokerage-invitation';

const invited = z.object({ email: z.string() });
const details = z.object({ brokerageId: z.string(), broker: z.string() });

/** It names the broker by their verified address alone, since anyone can give a brokerage any name. */
function wording(broker: string, { email, role }: Invitation, publicUrl: string): Letter {
  return {
    subject: `${broker} invited you to their brokerage`,
    heading: 'You are invited to a brokerage',
    replyTo: broker,
    blocks: [
      {
        type: 'paragraph',
        text: `${broker} (verified address) invited you to join their brokerage on Closing Countdown as ${role === 'broker' ? 'a broker' : 'an agent'}. If you accept, your open contracts and your new ones get a file number, and its brokers can see and review them.`,
      },
      {
        type: 'paragraph',
        text: `Log in as an Agent with ${email} to see which contracts those are before you decide. If you have no account yet, register with that address first.`,
      },
      { type: 'button', label: 'See the invitation', url: `${publicUrl}/brokerage` },
    ],
    footer:
      'If you do not know this broker, ignore this message. They see nothing of yours unless you accept.',
  };
}

export const invitationLetter: LetterKind = {
  kind: INVITATION_MAIL,

  /** Over a rate limit, only the mail is skipped. The invitation is still valid and shows in the app. */
  queuedBy: {
    type: 'MemberInvited',
    async react(event, tx): Promise<void> {
      if (event.actor.kind !== 'user') return;
      const broker = event.actor.email;
      await queueInvitationMail(tx, event, {
        kind: INVITATION_MAIL,
        sender: broker,
        perDay: 100,
        to: invited.parse(event.data).email,
        details: { brokerageId: parseStream(event.stream).id, broker },
      });
    },
  },

  async compose(mail, { accounts, brokerages, publicUrl }): Promise<Letter | null> {
    const { brokerageId, broker } = details.parse(mail.details);
    if (isBlockedBy(await loadAccountOrFail(accounts, broker), mail.to)) return null;
    const invitation = (await brokerages.load(brokerageId))?.invitations.find(
      ({ email }) => email === mail.to,
    );
    return invitation ? wording(broker, invitation, publicUrl) : null;
  },
};
