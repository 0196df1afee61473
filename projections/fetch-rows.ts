import { type RawBuilder, sql } from 'kysely';
import { giveWay } from '#event-store/give-way.ts';
import { type Database, prepared } from './database.ts';

/** The largest page that the API gives. */
const FEW_ROWS = 1000;
const ROWS_A_FETCH = 250;

interface Fetching {
  limit?: number;
  /** See `prepared`. */
  isPrepared?: boolean;
}

/**
 * The rows of a list's query, which gives up to `limit`. Each comes as one JSON value, which the driver parses much
 * faster than twenty columns, so a time is text and a `bigint` a number.
 *
 * Many are fetched through a cursor, since parsing them in one go would hold up other requests. They are still those
 * of one moment.
 */
export async function fetchRows<Row>(
  db: Database,
  query: RawBuilder<Row>,
  { limit = Infinity, isPrepared }: Fetching = {},
): Promise<Row[]> {
  const asJson = sql<{ row: Row }>`select row_to_json(listed) as row from (${query}) listed`;
  if (limit <= FEW_ROWS) {
    const { rows } = await (isPrepared ? prepared(asJson) : asJson).execute(db);
    return rows.map(({ row }) => row);
  }
  return db.transaction().execute(async (tx) => {
    // Postgres would otherwise plan for a reader who stops early.
    await sql`set local cursor_tuple_fraction = 1`.execute(tx);
    await sql`declare many no scroll cursor for ${asJson}`.execute(tx);
    const all: Row[] = [];
    for (;;) {
      const { rows } = await sql<{ row: Row }>`fetch ${sql.lit(ROWS_A_FETCH)} from many`.execute(tx);
      for (const { row } of rows) all.push(row);
      if (rows.length < ROWS_A_FETCH) return all;
      await giveWay();
    }
  });
}
