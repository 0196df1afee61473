/** Asks for the rows after a cursor, which holds the sort key of the last row seen. */
export interface PageRequest<Cursor> {
  limit: number;
  cursor?: Cursor | undefined;
}

export interface Page<Item, Cursor> {
  items: Item[];
  next: Cursor | null;
}

/** `rows` must have been read with `limit + 1`. The extra row shows whether there is a next page. */
export function pageOf<Item, Cursor>(
  rows: Item[],
  limit: number,
  cursorOf: (item: Item) => Cursor,
): Page<Item, Cursor> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, next: last && rows.length > limit ? cursorOf(last) : null };
}
