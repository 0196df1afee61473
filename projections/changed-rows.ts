// Lets a reader who holds the first pages of a list bring them up to date, without reading them all again.
import { type RawBuilder, sql } from 'kysely';
import type { Page, PageRequest } from './page.ts';

export interface LivePageRequest<Cursor> extends PageRequest<Cursor> {
  /** Only the rows of these contracts. */
  changed?: string[] | undefined;
  /** Only the rows up to this cursor, where the reader's pages end. */
  until_cursor?: Cursor | undefined;
}

export const amongChanged = (column: string, changed: string[] | undefined): RawBuilder<unknown> =>
  changed ? sql`and ${sql.ref(column)} = any(${changed})` : sql``;

/** Runs a list's query. A page that reaches `until_cursor` has that as its `next`, if the list goes on. */
export async function livePage<Item, Cursor, Request extends LivePageRequest<Cursor>>(
  request: Request & LivePageRequest<Cursor>,
  list: (request: Request) => Promise<Page<Item, Cursor>>,
): Promise<Page<Item, Cursor>> {
  const { until_cursor: end } = request;
  const page = await list(request);
  if (!end || page.next) return page;
  const rest = await list({ ...request, changed: undefined, until_cursor: undefined, cursor: end, limit: 1 });
  return { items: page.items, next: rest.items.length > 0 ? end : null };
}
