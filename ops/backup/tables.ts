// Reads and writes any table using Postgres's catalogue, so that a new feature's tables are backed up without
// being listed anywhere. Values use Postgres's text format, which is lossless for every type.
import { sql } from 'kysely';
import type { Database } from '#projections/database.ts';

export type Row = Record<string, string | null>;

interface Table {
  schema: string;
  name: string;
  columns: { name: string; type: string }[];
}

const ROWS_AT_ONCE = 500;

/** The log is read through `EventStore`. The other tables describe this database, not the users' data. */
const EXCLUDED_TABLES = [
  'events',
  'event_log',
  'last_verification',
  'migrations',
  'migrations_lock',
  'unfinished_restore',
  'view_checkpoint',
  'view_versions',
  'webhook_checkpoint',
];

/** The tables of the current schema that are not views, the log or bookkeeping. */
export async function listTables(tx: Database): Promise<Table[]> {
  const { rows } = await sql<Table>`
    select current_schema() as schema, relname as name,
      json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) order by attnum) as columns
    from pg_class join pg_attribute on attrelid = pg_class.oid
    where relnamespace = (select oid from pg_namespace where nspname = current_schema())
      and relkind in ('r', 'p') and not relispartition
      and attnum > 0 and not attisdropped and attgenerated = ''
      and relname <> all(${EXCLUDED_TABLES}) and relname not in (select name from view_versions)
    group by relname order by relname`.execute(tx);
  return rows;
}

export async function* readRows(tx: Database, { schema, name, columns }: Table): AsyncGenerator<Row[]> {
  // Text in these styles reads the same on a server with any settings.
  await sql`set local datestyle to iso; set local intervalstyle to iso_8601`.execute(tx);
  const asText = sql.join(columns.map((column) => sql`${sql.id(column.name)}::text`));
  await sql`declare table_rows cursor for select ${asText} from ${sql.id(schema, name)}`.execute(tx);
  for (;;) {
    const { rows } = await sql<Row>`fetch ${sql.lit(ROWS_AT_ONCE)} from table_rows`.execute(tx);
    if (rows.length === 0) break;
    yield rows;
  }
  await sql`close table_rows`.execute(tx);
}

export async function insertRows(tx: Database, { schema, name, columns }: Table, rows: Row[]): Promise<void> {
  const names = sql.join(columns.map((column) => sql.id(column.name)));
  const values = sql.join(
    columns.map((column) => sql`(item ->> ${sql.lit(column.name)})::${sql.raw(column.type)}`),
  );
  await sql`insert into ${sql.id(schema, name)} (${names}) overriding system value
    select ${values} from jsonb_array_elements(${JSON.stringify(rows)}) as item`.execute(tx);
}

/** The last value of each sequence in the current schema, except the one that gives the log's positions. */
export async function readSequences(tx: Database): Promise<Record<string, string>> {
  const { rows } = await sql<{ name: string; value: string }>`
    select sequencename as name, last_value::text as value from pg_sequences
    where schemaname = current_schema() and last_value is not null
      and format('%I.%I', schemaname, sequencename) <> pg_get_serial_sequence('events', 'position')`.execute(
    tx,
  );
  return Object.fromEntries(rows.map(({ name, value }) => [name, value]));
}

export async function writeSequences(tx: Database, values: Record<string, string>): Promise<void> {
  await sql`select setval(format('%I.%I', schemaname, sequencename), value::bigint)
    from pg_sequences join jsonb_each_text(${JSON.stringify(values)}) on key = sequencename
    where schemaname = current_schema()`.execute(tx);
}

/** Drops the foreign keys so that `fill` can write rows in any order. Re-adding them validates the rows. */
export async function withoutForeignKeys(
  tx: Database,
  tables: Table[],
  fill: () => Promise<void>,
): Promise<void> {
  const { rows: keys } = await sql<{ table: string; name: string; definition: string }>`
    select relname as table, conname as name, pg_get_constraintdef(pg_constraint.oid) as definition
    from pg_constraint join pg_class on pg_class.oid = conrelid
    where contype = 'f' and conparentid = 0 and relname = any(${tables.map(({ name }) => name)})
      and pg_table_is_visible(conrelid)`.execute(tx);
  for (const { table, name } of keys) {
    await sql`alter table ${sql.id(table)} drop constraint ${sql.id(name)}`.execute(tx);
  }
  await fill();
  for (const { table, name, definition } of keys) {
    await sql`alter table ${sql.id(table)} add constraint ${sql.id(name)} ${sql.raw(definition)}`.execute(tx);
  }
}
