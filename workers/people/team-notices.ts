import { z } from 'zod';
import type { Contract } from '#domain/contracts/contract.ts';
import { may } from '#domain/contracts/rights.ts';
import type { TeamMember } from '#domain/identity/account.ts';
import { formatStreet } from '#domain/places/address.ts';
import { worksOnSide } from '#domain/teams/team.ts';
import type { Database } from '#projections/database.ts';
import type { LetterKind } from '../letters.ts';
import type { Letter } from '../outbox/letter.ts';
import { queueMails } from '../outbox/outbox.ts';
import { loadMailAccess } from './mail-access.ts';
import { recipientOf } from './recipients.ts';
import { unsubscribeUrl } from './safeguards.ts';

interface TeamNotice {
  kind: string;
  /** The id of the cause. The team is mailed once per id. */
  id: string;
  /** The party's id or the address that it is about. */
  about: string;
}

const details = z.object({ contractId: z.string(), about: z.string() });

/** Tells a contract's agent and coordinators of something that they have to put right under People. */
export async function queueTeamNotice(
  db: Database,
  { id: contractId, agent, side }: Contract,
  team: readonly TeamMember[],
  { kind, id, about }: TeamNotice,
): Promise<void> {
  const members = team.map(({ email }) => email).filter((email) => worksOnSide(team, email, side));
  await queueMails(
    db,
    [agent.email, ...members].map((to) => ({
      key: `${kind}:${id}:${to}`,
      kind,
      to,
      details: { contractId, about },
    })),
  );
}

/** Returns null if the problem has since been fixed. */
export type Wording = (contract: Contract, about: string) => { subject: string; paragraphs: string[] } | null;

/** The agent is always mailed. A coordinator never agreed to join the team, so they may opt out. */
export function teamNoticeLetter(kind: string, wording: Wording): LetterKind {
  return {
    kind,
    async compose(mail, deps): Promise<Letter | null> {
      const { db, publicUrl } = deps;
      const { contractId, about } = details.parse(mail.details);
      const access = await loadMailAccess(deps, contractId, mail.to);
      if (!access || !may(access.relation, 'edit')) return null;
      const { contract, stop } = access;
      const isAgent = mail.to === contract.agent.email;
      const recipient = await recipientOf(db, mail.to);
      const words = wording(contract, about);
      if (!words || !recipient || (!isAgent && (stop || !recipient.enabled))) return null;
      return {
        subject: `${formatStreet(contract.property)}: ${words.subject}`,
        blocks: [
          ...words.paragraphs.map((text) => ({ type: 'paragraph', text }) as const),
          {
            type: 'button',
            label: 'Open People and Links',
            url: `${publicUrl}/contract-people/${contractId}`,
          },
        ],
        footer: `You get this e-mail because you work on this contract of ${contract.agent.email} (verified address).`,
        ...(!isAgent && { unsubscribeUrl: unsubscribeUrl({ publicUrl, token: recipient.token }) }),
      };
    },
  };
}
