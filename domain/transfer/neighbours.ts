import { EDITABLE_CARDS, type EditableCard } from '../contracts/party.ts';
import { type Match, matchContact, PLACE } from './headings.ts';

type Matches = (Match | undefined)[];

export const SOMEONES_ADDRESS =
  /(?:mailing|forwarding|billing|current|buyer|seller|purchaser|client|contact|owner|agent|office|lender|title).*(?<!e-?mail\W?)(?:addr|street)/i;
const THE_PROPERTYS = /property|subject|site/i;

/** City, State and ZIP continue the address that stands before them, which may be where a client lives. */
function withoutOthersPlaces(headings: readonly string[], matches: Matches): Matches {
  const namesProperty = headings.some(
    (heading, index) =>
      matches[index]?.target === 'address' && THE_PROPERTYS.test(heading) && /addr/i.test(heading),
  );
  let isOthers = false;
  return matches.map((match, index) => {
    const heading = headings[index]?.slice(0, 100) ?? '';
    if (!match) isOthers = SOMEONES_ADDRESS.test(heading);
    else if (match.target === 'address') isOthers = namesProperty && /^address$/i.test(heading);
    else isOthers &&= PLACE.includes(match.target) && !THE_PROPERTYS.test(heading);
    return isOthers ? undefined : match;
  });
}

const cardOf = (match: Match | undefined): EditableCard | undefined =>
  EDITABLE_CARDS.find(({ role, name, email, phone }) =>
    [name, email, phone, `${role}_first_name`, `${role}_last_name`].includes(match?.target ?? ''),
  );

/** A plain Email or Phone belongs to the person to its left, unless Buyer and Seller are side by side. */
function withContacts(headings: readonly string[], matches: Matches): Matches {
  let owner: EditableCard | undefined;
  return matches.map((match, index) => {
    const contact = !match && owner ? matchContact(owner, headings[index] ?? '') : undefined;
    if (contact) return contact;
    const [card, before] = [cardOf(match), cardOf(matches[index - 1])];
    const followsAnotherName = before && before !== card && matches[index - 1]?.target.endsWith('name');
    owner = followsAnotherName ? undefined : card;
    return match;
  });
}

/** Resolves headings whose owner is clear only from the neighbouring columns. */
export function amongNeighbours(headings: readonly string[], matches: Matches): Matches {
  return withContacts(headings, withoutOthersPlaces(headings, matches));
}
