import { type Kysely, type RawBuilder, sql } from 'kysely';
import { batchReads } from '#event-store/batch-reads.ts';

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

/** A statement that begins so is parsed and planned once on each connection. */
export const PREPARED = '/* prepared */';

/** For the few statements that nearly every request runs. Their best plan must not depend on their values. */
export const prepared = <Row>(statement: RawBuilder<Row>): RawBuilder<Row> =>
  sql<Row>`${sql.raw(PREPARED)} ${statement}`;

/**
 * A lookup by key that nearly every request makes. `rowsFor` selects the rows of many keys, each with its key as
 * `asked`, so that requests which arrive together share one query.
 */
export function lookup<Row>(
  rowsFor: (keys: string[]) => RawBuilder<Row & { asked: string }>,
): (db: Database, key: string) => Promise<Row[]> {
  const readers = new WeakMap<Database, (key: string) => Promise<Row[]>>();
  return (db, key) => {
    const read =
      readers.get(db) ??
      batchReads(async (keys: readonly string[]) => {
        const { rows } = await prepared(rowsFor([...new Set(keys)])).execute(db);
        return keys.map((each) => rows.filter(({ asked }) => asked === each));
      });
    readers.set(db, read);
    return read(key);
  };
}
