/** Few enough to leave most of the database's connections to other users. */
const AT_ONCE = 4;

/** Asks for every row of a list in one query, so that an edit during a download cannot repeat or hide a row. */
export const WHOLE_LIST = { limit: 2 ** 31 };

/** Reads something for each item, in order and only as it is wanted. An item that gives null is left out. */
export async function* readEach<Item, Row>(
  items: readonly Item[],
  read: (item: Item) => Promise<Row | null>,
): AsyncGenerator<Row> {
  for (let first = 0; first < items.length; first += AT_ONCE) {
    for (const row of await Promise.all(items.slice(first, first + AT_ONCE).map(read))) if (row) yield row;
  }
}
