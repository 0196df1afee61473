import { nameParty } from '#domain/people/name-party.ts';
import { teamNoticeLetter } from './team-notices.ts';

export const LINK_TO_PASS_ON = 'link-to-pass-on';

export const passOnLetter = teamNoticeLetter(LINK_TO_PASS_ON, ({ parties }, partyId) => {
  const party = parties.find(({ id }) => id === partyId);
  if (!party) return null;
  return {
    subject: 'please pass on a new link',
    paragraphs: [
      `The link of ${nameParty(party)} has ended and was replaced. The contract's history says why.`,
      `${party.email ? 'The new one could not be sent to them' : 'They have no e-mail address'}, so please copy it and pass it on yourself.`,
    ],
  };
});
