import { type RawBuilder, sql } from 'kysely';
import type { Contract } from '#domain/contract/contract.ts';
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

/** Holds where a column of search text has every word of a query. */
export function matches(column: string, query: string): RawBuilder<boolean> {
  const words = plain(query).split(/[\s,]+/);
  return sql`${sql.join(
    words.map((word) => sql`strpos(${sql.ref(column)}, ${word}) > 0`),
    sql` and `,
  )}`;
}
