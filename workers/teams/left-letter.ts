import { z } from 'zod';
import { parseStream } from '#event-store/streams.ts';
import type { LetterKind } from '../letters.ts';
import type { Letter } from '../outbox/letter.ts';
import { queueMail } from '../outbox/outbox.ts';

const LEFT_MAIL = 'team-left';

const member = z.object({ email: z.string() });

export const leftLetter: LetterKind = {
  kind: LEFT_MAIL,

  queuedBy: {
    type: 'TeamMemberLeft',
    async react({ id, stream, data }, tx, { accounts }): Promise<void> {
      const agent = await accounts.load(parseStream(stream).id);
      if (agent)
        await queueMail(tx, { key: `${LEFT_MAIL}:${id}`, kind: LEFT_MAIL, to: agent.email, details: data });
    },
  },

  async compose({ details }, { publicUrl }): Promise<Letter | null> {
    const { email } = member.parse(details);
    return {
      subject: `${email} left your team`,
      heading: 'A member left your team',
      blocks: [
        {
          type: 'paragraph',
          text: `${email} no longer works on your contracts, and gets no reminders of their deadlines. Those that they added stay with you.`,
        },
        {
          type: 'paragraph',
          text: 'Any client link that they copied or sent has ended. We mail its holder a new one, and tell you if we cannot.',
        },
        { type: 'button', label: 'Manage Users', url: `${publicUrl}/sub/add-users` },
      ],
    };
  },
};
