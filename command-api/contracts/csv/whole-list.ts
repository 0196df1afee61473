import { giveWay } from '#event-store/give-way.ts';

/** Few enough to leave most of the database's connections to other users. */
const AT_ONCE = 4;

/** Asks for every row of a list in one query, so that an edit during a download cannot repeat or hide a row. */
export const WHOLE_LIST = { limit: 2 ** 31 };

/** Maps items in order, reading a few ahead of the consumer. Null results are skipped. */
export async function* readEach<Item, Row>(
  items: readonly Item[],
  read: (item: Item) => Promise<Row | null>,
): AsyncGenerator<Row> {
  const ahead: Promise<Row | null>[] = [];
  for (let started = 0; started < items.length || ahead.length > 0; ) {
    await giveWay();
    for (const item of items.slice(started, started + AT_ONCE - ahead.length)) {
      const reading = read(item);
      // Avoids an unhandled rejection: the error is thrown when this item is awaited, if it ever is.
      reading.catch(() => {});
      ahead.push(reading);
      started++;
    }
    const row = await ahead.shift();
    if (row) yield row;
  }
}
