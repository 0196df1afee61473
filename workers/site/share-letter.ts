import { z } from 'zod';
import { isBlockedBy } from '#domain/teams/leave-team.ts';
import { loadAccountOrFail } from '#event-store/repositories.ts';
import type { LetterKind } from '../letters.ts';
import type { Block, Letter } from '../outbox/letter.ts';

export const SHARE_MAIL = 'invitation';

const details = z.object({ from: z.string(), message: z.string().nullish() });

export const shareLetter: LetterKind = {
  kind: SHARE_MAIL,

  /** It names the sender by their verified address alone, since anyone can give themselves any name. */
  async compose(mail, { accounts, publicUrl }): Promise<Letter | null> {
    const { from, message } = details.parse(mail.details);
    if (isBlockedBy(await loadAccountOrFail(accounts, from), mail.to)) return null;
    const theirWords: Block[] = message
      ? [
          { type: 'paragraph', text: 'They wrote:' },
          { type: 'quote', text: message },
        ]
      : [];
    return {
      subject: `${from} invites you to Closing Countdown`,
      heading: 'You are invited',
      replyTo: from,
      blocks: [
        {
          type: 'paragraph',
          text: `${from} thought that you would like Closing Countdown. It follows a home purchase from acceptance to keys, and shows everyone on the contract what is due next.`,
        },
        ...theirWords,
        { type: 'button', label: 'Take a look', url: `${publicUrl}/landing` },
        {
          type: 'warning',
          title: 'We never ask for money by e-mail',
          text: 'Do not wire funds or share a password because of this or any other message.',
        },
      ],
      footer: 'This invitation made no account for you, and put you on no mailing list.',
    };
  },
};
