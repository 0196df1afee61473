import { z } from 'zod';
import { isShutOut } from '#domain/contracts/rights.ts';
import { nameParty } from '#domain/people/name-party.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { parseStream } from '#event-store/streams.ts';
import type { LetterKind } from '../letters.ts';
import { queueTeamNotice, teamNoticeLetter, type Wording } from './team-notices.ts';

const NOT_ME_NOTICE = 'not-me-notice';

const shut = z.object({ email: z.string() });

const notMeWording: Wording = (contract, email) => {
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

export const notMeLetter: LetterKind = {
  ...teamNoticeLetter(NOT_ME_NOTICE, notMeWording),
  queuedBy: {
    type: 'AddressShutOut',
    async react({ id, stream, data }, tx, { contracts, accounts }): Promise<void> {
      const contract = await contracts.load(parseStream(stream).id);
      if (!contract) return;
      const team = (await loadAccount(accounts, contract.agent.email))?.team ?? [];
      await queueTeamNotice(tx, contract, team, { kind: NOT_ME_NOTICE, id, about: shut.parse(data).email });
    },
  },
};
