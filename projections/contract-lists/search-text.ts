import { type RawBuilder, sql } from 'kysely';
import type { Contract } from '#domain/contract/contract.ts';
import { labelOf } from '#domain/contract/party.ts';
import { formatAddress } from '#domain/places/address.ts';

/** Without case or accents, so that "munoz" finds "Muñoz". */
export const plain = (text: string): string =>
  text
    .normalize('NFD')
    .replace(/\p{Mn}/gu, '')
    .toLowerCase();

/** It holds only what everyone on the contract can read. */
export function searchTextOf({
  property,
  agent,
  parties,
  filing,
  mlsNumber,
  escrowNumber,
}: Contract): string {
  const people = [agent, ...parties].flatMap(({ name, email }) => [name, email]);
  return plain(
    [formatAddress(property), ...people, filing?.fileNumber, mlsNumber, escrowNumber]
      .filter(Boolean)
      .join(' '),
  );
}

export interface Searched {
  role: string;
  name: string | null;
  email: string | null;
}

export const searchedPeopleOf = ({ agent, parties }: Contract): Searched[] => [
  { role: 'Agent', name: agent.name, email: agent.email },
  ...parties.map((party) => ({ role: labelOf(party), name: party.name, email: party.email })),
];

const wordsOf = (query: string): string[] => plain(query).split(/[\s,]+/);

/** The people who hold the most of the words that the address lacks. */
export function whoMatches(people: readonly Searched[], address: string, query: string): Searched[] {
  const words = wordsOf(query).filter((word) => !plain(address).includes(word));
  const scores = people.map(({ name, email }) => {
    const text = plain([name, email].join(' '));
    return words.filter((word) => text.includes(word)).length;
  });
  const best = Math.max(1, ...scores);
  return people.filter((_, index) => scores[index] === best);
}

/** Holds where a column of search text has every word of a query. */
export function matches(column: string, query: string): RawBuilder<boolean> {
  return sql`${sql.join(
    wordsOf(query).map((word) => sql`strpos(${sql.ref(column)}, ${word}) > 0`),
    sql` and `,
  )}`;
}
