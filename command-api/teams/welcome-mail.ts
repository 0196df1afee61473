import { z } from 'zod';
import type { Account } from '#domain/account/account.ts';
import { contractsOfSide, type TeamMember } from '#domain/account/team.ts';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Accounts } from '#event-store/repositories.ts';
import { parseStream } from '#event-store/streams.ts';
import type { Database } from '#projections/database.ts';
import type { Composer, Letter } from '#projections/mail/letter.ts';
import { queueMail } from '#projections/mail/outbox.ts';
import type { Reaction } from '#projections/runner/projector.ts';
import { inboxOf } from '../limits/inbox.ts';
import { DAY_MS, type Limit, LimitReached, requireRoom, spend } from '../limits/limits.ts';

export const WELCOME_MAIL = 'team-welcome';

const added = z.object({ email: z.string() });
const details = z.object({ accountId: z.string() });

function limitsOn(accountId: string, to: string): Limit[] {
  return [
    { key: ['team-mails-from', accountId], max: 20, windowMs: DAY_MS },
    { key: ['team-mails-between', accountId, inboxOf(to)], max: 3, windowMs: 7 * DAY_MS },
    { key: ['team-mails-to', inboxOf(to)], max: 10, windowMs: DAY_MS },
  ];
}

/** `spend` alone relies on a rollback to undo a refused count, and the projector's transaction has to commit. */
async function trySpend(tx: Database, limits: Limit[], at: Instant): Promise<boolean> {
  try {
    await requireRoom(tx, limits, at);
  } catch (error) {
    if (error instanceof LimitReached) return false;
    throw error;
  }
  await spend(tx, limits, at);
  return true;
}

/** Past a limit the person still joins the team, and only the mail is left out. */
export const welcomeNewMembers: Reaction = {
  type: 'TeamMemberAdded',
  async react({ id, stream, data, recordedAt }, tx): Promise<void> {
    const [accountId, to] = [parseStream(stream).id, added.parse(data).email];
    if (!(await trySpend(tx, limitsOn(accountId, to), recordedAt))) return;
    const expiresAt = new Date(Date.parse(recordedAt) + 3 * DAY_MS).toISOString();
    await queueMail(tx, {
      key: `${WELCOME_MAIL}:${id}`,
      kind: WELCOME_MAIL,
      to,
      details: { accountId },
      expiresAt,
    });
  },
};

/** It names the agent by their verified address alone, since anyone can give themselves any name. */
function welcomeLetter(agent: Account, member: TeamMember, publicUrl: string): Letter {
  return {
    subject: `${agent.email} added you to their team`,
    heading: 'You are on the team',
    replyTo: agent.email,
    blocks: [
      {
        type: 'paragraph',
        text: `${agent.email} (verified address) added you to their team on Closing Countdown. You can now see and edit ${contractsOfSide(member.side, 'their')}, and add new ones. You need no subscription of your own.`,
      },
      {
        type: 'paragraph',
        text: `Log in as a Transaction Coordinator with ${member.email}, and choose this agent. If you have no account yet, register with that address first.`,
      },
      { type: 'button', label: 'Choose your agent', url: `${publicUrl}/select-agent` },
    ],
    footer:
      'If you do not know this agent, ignore this message. Being on their team shows them nothing of yours.',
  };
}

export function welcomeComposer(accounts: Accounts, publicUrl: string): Composer {
  return async (mail) => {
    const agent = await accounts.load(details.parse(mail.details).accountId);
    const member = agent?.team.find(({ email }) => email === mail.to);
    return agent && member ? welcomeLetter(agent, member, publicUrl) : null;
  };
}
