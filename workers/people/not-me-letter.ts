import { sql } from 'kysely';
import type { Logger } from 'pino';
import { z } from 'zod';
import { isShutOut } from '#domain/contracts/rights.ts';
import { accept } from '#domain/decision.ts';
import { nameParty } from '#domain/history/tell-people.ts';
import { shutOut } from '#domain/people/disown.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { parseStream } from '#event-store/streams.ts';
import type { Reaction } from '#projections/runner/projector.ts';
import type { ReminderParts } from '../dependencies.ts';
import { queueTeamNotice, type Wording } from './team-notices.ts';

export const NOT_ME_NOTICE = 'not-me-notice';

const shut = z.object({ email: z.string() });

export function announceNotMe({ contracts, accounts }: ReminderParts): Reaction {
  return {
    type: 'AddressShutOut',
    async react({ id, stream, data }, tx): Promise<void> {
      const contract = await contracts.load(parseStream(stream).id);
      if (!contract) return;
      const team = (await loadAccount(accounts, contract.agent.email))?.team ?? [];
      await queueTeamNotice(tx, contract, team, { kind: NOT_ME_NOTICE, id, about: shut.parse(data).email });
    },
  };
}

export const notMeWording: Wording = (contract, email) => {
  const party = contract.parties.find((each) => each.email === email);
  if (!party || !isShutOut(contract, email)) return null;
  return {
    subject: 'an e-mail address seems to be wrong',
    paragraphs: [
      `Our e-mail for ${nameParty(party)} reached someone who answered "This is not me".`,
      'That address has lost its access to the contract: its link, login, documents, calendar and e-mail. Until now it could see what was shared with that person.',
      'Please check the address with them by phone, and correct it. If it was right after all, you can let them back in.',
    ],
  };
};

/** In 0.1.0 "This is not me" only stopped mail. This ends the access of those who said it then. */
export async function shutOutEarlierNotMes({ db, contracts }: ReminderParts, logger: Logger): Promise<void> {
  const { rows } = await sql<{ contract_id: string; email: string }>`
    select contract_id, email from reminder_stops where reason = 'not-me'`.execute(db);
  for (const { contract_id: contractId, email } of rows) {
    await contracts
      .execute(contractId, {
        actor: { kind: 'system' },
        decide: (contract) =>
          contract && !contract.readmitted.includes(email) ? shutOut(contract, email) : accept(),
      })
      .catch((err: unknown) => logger.error({ err, contractId }, 'an address could not be shut out'));
  }
}
