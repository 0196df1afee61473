import { z } from 'zod';
import { isBlockedBy, isOnlyAdded } from '#domain/teams/leave-team.ts';
import { parseStream } from '#event-store/streams.ts';
import type { LetterKind } from '../letters.ts';
import type { Letter } from '../outbox/letter.ts';
import { queueMail } from '../outbox/outbox.ts';

const KIND = 'team-removed';

const member = z.object({ email: z.string() });
const details = z.object({ accountId: z.string() });

/** Goes only to someone who chose to work for the agent, at most once a day, so that a stranger cannot send it. */
export const removedLetter: LetterKind = {
  kind: KIND,

  queuedBy: {
    type: 'TeamMemberRemoved',
    async react({ stream, data, recordedAt }, tx, { accounts }): Promise<void> {
      const [accountId, to] = [parseStream(stream).id, member.parse(data).email];
      if (isOnlyAdded(await accounts.load(accountId), to)) return;
      const key = `${KIND}:${accountId}:${recordedAt.slice(0, 10)}:${to}`;
      await queueMail(tx, { key, kind: KIND, to, details: { accountId } });
    },
  },

  async compose(mail, { accounts }): Promise<Letter | null> {
    const agent = await accounts.load(details.parse(mail.details).accountId);
    if (!agent || isBlockedBy(agent, mail.to) || agent.team.some(({ email }) => email === mail.to))
      return null;
    return {
      subject: `${agent.email} took you off their team`,
      heading: 'You are off a team',
      replyTo: agent.email,
      blocks: [
        {
          type: 'paragraph',
          text: `You no longer work on the contracts of ${agent.email}, and get no reminders of their deadlines. If you were in the middle of something, reply to tell them.`,
        },
      ],
    };
  },
};
