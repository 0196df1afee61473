import type { Kysely } from 'kysely';

/**
 * A connection pool, or a transaction on one. It knows no tables: each feature names its own with
 * `db.withTables<ItsTables>()`. A `date` column reads as `yyyy-mm-dd` text, a `timestamptz` as a `Date`.
 */
export type Database = Kysely<Record<never, never>>;
