import { type RawBuilder, sql } from 'kysely';
import type { Position } from '#event-store/event-store.ts';
import { type Database, prepared } from '../database.ts';
import { ADVANCED_CHANNEL } from './checkpoint.ts';
import type { RowChanges } from './row-changes.ts';

type Sql = RawBuilder<unknown>;

// The names are our own. Quoting them here is many times quicker than having each built as a reference.
const columnList = (columns: readonly string[], prefix = ''): Sql =>
  sql.raw(columns.map((column) => `${prefix}"${column}"`).join());

/** The statements that apply one view's changes, each only if `gate` holds a row. */
function statementsFor({ view, columns, written, removed }: RowChanges, table: Sql): Sql[] {
  const rows = (json: string[]): Sql => sql`json_populate_recordset(null::${table}, ${`[${json.join()}]`})`;
  const statements: Sql[] = [];
  if (written[0]) {
    statements.push(sql`
      insert into ${table} (${columnList(columns)})
      select ${columnList(columns)} from ${rows(written)} where exists (select from gate)
      on conflict (${columnList(view.key)}) do update set (${columnList(columns)}) = row(${columnList(columns, 'excluded.')})`);
  }
  if (removed[0]) {
    statements.push(sql`
      delete from ${table} old using ${rows(removed)} gone
      where (${columnList(view.key, 'old.')}) = (${columnList(view.key, 'gone.')}) and exists (select from gate)`);
  }
  return statements;
}

function together(gate: Sql, statements: Sql[]): Sql {
  const parts = statements.map((statement, index) => sql`${sql.raw(`change_${index}`)} as (${statement})`);
  return sql`with ${sql.join([sql`gate as (${gate})`, ...parts])} select 1 from gate`;
}

/**
 * Writes the rows and moves the checkpoint in one statement, and only if the checkpoint is still at `from`.
 * That is what projects each event exactly once, however many projectors run.
 */
export async function advanceViews(
  db: Database,
  changes: readonly RowChanges[],
  from: Position,
  to: Position,
): Promise<boolean> {
  const gate = sql`
    update view_checkpoint set position = ${to} where position = ${from}
    returning pg_notify(${ADVANCED_CHANNEL}, position)`;
  const statements = changes.flatMap((change) => statementsFor(change, sql.id(change.view.name)));
  return (await prepared(together(gate, statements)).execute(db)).rows.length > 0;
}

/** Writes the rows to the copies of the views that a rebuild is filling. */
export async function writeCopies(
  db: Database,
  changes: readonly RowChanges[],
  schema: string,
): Promise<void> {
  const statements = changes.flatMap((change) => statementsFor(change, sql.id(schema, change.view.name)));
  await together(sql`select 1`, statements).execute(db);
}
