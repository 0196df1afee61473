import { z } from 'zod';
import { emailOf } from '#domain/aggregate.ts';
import type { Brokerage } from '#domain/brokerages/brokerage.ts';
import { isBrokerOf, memberOf } from '#domain/teams/roster.ts';
import { parseStream } from '#event-store/streams.ts';
import type { EventHandler } from '../dependencies.ts';
import type { LetterKind } from '../letters.ts';
import type { Letter } from '../outbox/letter.ts';
import { queueMails } from '../outbox/outbox.ts';

const [JOINED, LEFT] = ['member-joined', 'member-left'];

const member = z.object({ email: z.string() });
const details = member.extend({ brokerageId: z.string() });

/** Queues for the brokers and the member, but not for whoever did it. */
const tellTheOthers = (type: string, kind: string): EventHandler => ({
  type,
  async react({ id, stream, actor, data }, tx, { brokerages }): Promise<void> {
    const about = { email: member.parse(data).email, brokerageId: parseStream(stream).id };
    const members = (await brokerages.load(about.brokerageId))?.members ?? [];
    const brokers = members.flatMap(({ email, role }) => (role === 'broker' ? email : []));
    const mails = [...new Set([...brokers, about.email])]
      .filter((to) => to !== emailOf(actor))
      .map((to) => ({ key: `${kind}:${id}:${to}`, kind, to, details: about }));
    await queueMails(tx, mails);
  },
});

export const memberJoinedLetter: LetterKind = {
  kind: JOINED,
  queuedBy: tellTheOthers('MemberJoined', JOINED),

  async compose(mail, { brokerages, publicUrl }): Promise<Letter | null> {
    const { email, brokerageId } = details.parse(mail.details);
    const brokerage = await brokerages.load(brokerageId);
    if (!brokerage || !isBrokerOf(brokerage, mail.to) || !memberOf(brokerage, email)) return null;
    return {
      subject: `${email} joined your brokerage`,
      heading: 'You have a new member',
      blocks: [
        {
          type: 'paragraph',
          text: `${email} joined ${brokerage.name}. The open contracts that they brought, and their new ones, go on file.`,
        },
        { type: 'button', label: 'See the members', url: `${publicUrl}/brokerage/members` },
      ],
    };
  },
};

const toRemovedMember = ({ name }: Brokerage): Letter => ({
  subject: 'You were removed from your brokerage',
  heading: 'Your membership has ended',
  blocks: [
    {
      type: 'paragraph',
      text: `You are no longer a member of ${name}. Your contracts stay on file there. You keep working on open ones unless a broker reassigns them, and can only read them once they are closed or cancelled. Your new ones are private.`,
    },
  ],
});

export const memberLeftLetter: LetterKind = {
  kind: LEFT,
  queuedBy: tellTheOthers('MemberLeft', LEFT),

  async compose(mail, { brokerages, publicUrl }): Promise<Letter | null> {
    const { email, brokerageId } = details.parse(mail.details);
    const brokerage = await brokerages.load(brokerageId);
    if (!brokerage || memberOf(brokerage, email)) return null;
    if (mail.to === email) return toRemovedMember(brokerage);
    if (!isBrokerOf(brokerage, mail.to)) return null;
    return {
      subject: `${email} is no longer in your brokerage`,
      heading: 'A member has left',
      blocks: [
        {
          type: 'paragraph',
          text: `${email} is no longer a member of ${brokerage.name}. Their contracts stay on file. They can work on each open one until you reassign it, and can only read closed and cancelled ones.`,
        },
        { type: 'button', label: 'See what is open', url: `${publicUrl}/brokerage` },
      ],
    };
  },
};
