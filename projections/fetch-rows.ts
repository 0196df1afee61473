import { type RawBuilder, sql } from 'kysely';
import { giveWay } from '#event-store/give-way.ts';
import type { Database } from './database.ts';

/** The largest page that the API gives. */
const FEW_ROWS = 1000;
const ROWS_A_FETCH = 250;

/**
 * The rows of a query that gives up to `limit`. Many are fetched through a cursor, since parsing them in one go would
 * hold up other requests. They are still those of one moment.
 */
export async function fetchRows<Row>(db: Database, query: RawBuilder<Row>, limit = Infinity): Promise<Row[]> {
  if (limit <= FEW_ROWS) return (await query.execute(db)).rows;
  return db.transaction().execute(async (tx) => {
    // Postgres would otherwise plan for a reader who stops early.
    await sql`set local cursor_tuple_fraction = 1`.execute(tx);
    await sql`declare many no scroll cursor for ${query}`.execute(tx);
    const all: Row[] = [];
    for (;;) {
      const { rows } = await sql<Row>`fetch ${sql.lit(ROWS_A_FETCH)} from many`.execute(tx);
      all.push(...rows);
      if (rows.length < ROWS_A_FETCH) return all;
      await giveWay();
    }
  });
}
