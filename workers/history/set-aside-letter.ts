import { z } from 'zod';
import { worksOnSide } from '#domain/teams/team.ts';
import { type Accounts, loadAccount } from '#event-store/repositories.ts';
import { listSetAside, type SetAside } from '#projections/runner/set-aside/set-aside.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import type { LetterKind } from '../letters.ts';
import type { Letter } from '../outbox/letter.ts';
import { queueMails } from '../outbox/outbox.ts';
import { findRecipients } from '../people/recipients.ts';

const SET_ASIDE = 'set-aside';

async function teamOf(accounts: Accounts, { owners, agent_email, side }: SetAside): Promise<string[]> {
  const team = (agent_email && (await loadAccount(accounts, agent_email))?.team) || [];
  const members = team.map(({ email }) => email).filter((email) => side && worksOnSide(team, email, side));
  return [...new Set([...owners, ...members])];
}

export async function queueSetAsideMail(
  { db, accounts }: WorkerDependencies,
  aside: SetAside,
): Promise<void> {
  const { stream, since } = aside;
  const mails = (await teamOf(accounts, aside)).map((to) => ({
    key: `${SET_ASIDE}:${stream}:${since.toISOString()}:${to}`,
    kind: SET_ASIDE,
    to,
    details: { stream },
  }));
  await queueMails(db, mails);
}

export const setAsideLetter: LetterKind = {
  kind: SET_ASIDE,

  /** The first owner is always mailed. Others who have unsubscribed are told only on screen. */
  async compose({ to, details }, { db, accounts }): Promise<Letter | null> {
    const { stream } = z.object({ stream: z.string() }).parse(details);
    const aside = (await listSetAside(db)).find((each) => each.stream === stream);
    if (!aside || !(await teamOf(accounts, aside)).includes(to)) return null;
    const [recipient] = await findRecipients(db, [to]);
    if (recipient?.enabled === false && to !== aside.owners[0]) return null;
    return {
      subject: `${aside.title} cannot be read`,
      blocks: [
        {
          type: 'paragraph',
          text: 'Its stored history may have been damaged or altered, so Closing Countdown has set it aside. Everything else works as usual.',
        },
        {
          type: 'warning',
          title: 'Do not count on reminders for it',
          text: 'Until it is mended, lists, calendars, exports and reminders may leave out what depends on it. Keep track of those dates another way.',
        },
        {
          type: 'paragraph',
          text: `Please tell whoever runs this server, and give them this name: ${stream}`,
        },
      ],
      footer: 'You get this e-mail once, because you work with this record.',
    };
  },
};
