import { type Kysely, type RawBuilder, sql } from 'kysely';

/**
 * A connection pool, or a transaction on one. It knows no tables: each feature names its own with
 * `db.withTables<ItsTables>()`. A `date` column reads as `yyyy-mm-dd` text, a `timestamptz` as a `Date`.
 */
export type Database = Kysely<Record<never, never>>;

export const PREPARED = '/* prepared */';

/** Has each connection plan a statement once. It is for those that run all the time, and in only a few shapes. */
export const prepared = <Row>(statement: RawBuilder<unknown>): RawBuilder<Row> =>
  sql<Row>`${sql.raw(PREPARED)}${statement}`;

/** Runs a prepared query of one JSON column. Its rows come as one value, which spares the driver most of its work. */
export async function jsonRows<Row>(db: Database, query: RawBuilder<unknown>): Promise<Row[]> {
  const { rows } = await prepared<{ all: Row[] }>(sql`select array_to_json(array(${query})) as all`).execute(
    db,
  );
  return rows[0]?.all ?? [];
}

export async function hasTable(db: Database, name: string): Promise<boolean> {
  const { rows } = await sql`select where to_regclass(${name}) is not null`.execute(db);
  return rows.length > 0;
}
