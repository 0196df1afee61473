import { type RawBuilder, sql } from 'kysely';
import type { Position } from '#event-store/event-store.ts';
import type { Database } from '../database.ts';
import { ADVANCED_CHANNEL } from './checkpoint.ts';
import type { RowChanges } from './row-changes.ts';

type Sql = RawBuilder<unknown>;

const columnList = (columns: readonly string[], prefix = ''): Sql =>
  sql.join(columns.map((column) => sql.ref(prefix + column)));

/** The statements that apply one view's changes, each only if `gate` holds a row. */
function statementsFor({ view, written, removed }: RowChanges, table: Sql): Sql[] {
  const rows = (json: string): Sql => sql`json_populate_recordset(null::${table}, ${json})`;
  const statements: Sql[] = [];
  if (written[0]) {
    const columns = Object.keys(written[0]);
    statements.push(sql`
      insert into ${table} (${columnList(columns)})
      select ${columnList(columns)} from ${rows(JSON.stringify(written))} where exists (select from gate)
      on conflict (${columnList(view.key)}) do update set (${columnList(columns)}) = row(${columnList(columns, 'excluded.')})`);
  }
  if (removed[0]) {
    statements.push(sql`
      delete from ${table} old using ${rows(JSON.stringify(removed, [...view.key]))} gone
      where (${columnList(view.key, 'old.')}) = (${columnList(view.key, 'gone.')}) and exists (select from gate)`);
  }
  return statements;
}

async function write(db: Database, gate: Sql, statements: Sql[]): Promise<boolean> {
  const parts = statements.map((statement, index) => sql`${sql.id(`change_${index}`)} as (${statement})`);
  const { rows } = await sql`with ${sql.join([sql`gate as (${gate})`, ...parts])} select 1 from gate`.execute(
    db,
  );
  return rows.length > 0;
}

/**
 * Writes the rows and moves the checkpoint in one statement, and only if the checkpoint is still at `from`.
 * That is what projects each event exactly once, however many projectors run.
 */
export function advanceViews(
  db: Database,
  changes: readonly RowChanges[],
  from: Position,
  to: Position,
): Promise<boolean> {
  const gate = sql`
    update view_checkpoint set position = ${to} where position = ${from}
    returning pg_notify(${ADVANCED_CHANNEL}, position)`;
  return write(
    db,
    gate,
    changes.flatMap((change) => statementsFor(change, sql.id(change.view.name))),
  );
}

/** Writes the rows to the copies of the views that a rebuild is filling. */
export async function writeCopies(
  db: Database,
  changes: readonly RowChanges[],
  schema: string,
): Promise<void> {
  await write(
    db,
    sql`select 1`,
    changes.flatMap((change) => statementsFor(change, sql.id(schema, change.view.name))),
  );
}
