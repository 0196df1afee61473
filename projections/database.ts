import { type Kysely, sql } from 'kysely';

/**
 * A connection pool, or a transaction on one. It knows no tables: each feature names its own with
 * `db.withTables<ItsTables>()`. A `date` column reads as `yyyy-mm-dd` text, a `timestamptz` as a `Date`.
 */
export type Database = Kysely<Record<never, never>>;

export async function currentSchema(db: Database): Promise<string> {
  const { rows } = await sql<{ name: string }>`select current_schema() as name`.execute(db);
  return rows[0]?.name ?? 'public';
}

export async function hasTable(db: Database, name: string): Promise<boolean> {
  const { rows } = await sql`select where to_regclass(${name}) is not null`.execute(db);
  return rows.length > 0;
}
