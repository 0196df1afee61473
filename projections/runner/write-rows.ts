import { CompiledQuery } from 'kysely';
import type { Position } from '#event-store/event-store.ts';
import { type Database, PREPARED } from '../database.ts';
import { ADVANCED_CHANNEL } from './checkpoint.ts';
import type { RowChanges } from './row-changes.ts';

// Every command waits for this statement, so it is put together as text. The names are our own, and all values are parameters.

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

const list = (columns: readonly string[], prefix = ''): string =>
  columns.map((column) => prefix + quoted(column)).join();

const upsert = (table: string, key: readonly string[], columns: string[], rows: string): string => `
  insert into ${table} (${list(columns)}) select ${list(columns)} from ${rows} where exists (select from gate)
  on conflict (${list(key)}) do update set (${list(columns)}) = row(${list(columns, 'excluded.')})`;

const remove = (table: string, key: readonly string[], rows: string): string => `
  delete from ${table} old using ${rows} gone
  where (${list(key, 'old.')}) = (${list(key, 'gone.')}) and exists (select from gate)`;

/** Applies the changes in one statement, and only if `gate` gives a row. */
async function write(
  db: Database,
  changes: readonly RowChanges[],
  { prefix, gate, values, schema }: { prefix: string; gate: string; values: string[]; schema: string },
): Promise<boolean> {
  const parts = [`gate as (${gate})`];
  for (const { view, written, removed } of changes) {
    const table = schema + quoted(view.name);
    const given = (rows: object[]): string =>
      `json_populate_recordset(null::${table}, $${values.push(JSON.stringify(rows))})`;
    if (written[0])
      parts.push(
        `change_${parts.length} as (${upsert(table, view.key, Object.keys(written[0]), given(written))})`,
      );
    if (removed[0]) parts.push(`change_${parts.length} as (${remove(table, view.key, given(removed))})`);
  }
  const { rows } = await db.executeQuery(
    CompiledQuery.raw(`${prefix}with ${parts.join()} select 1 from gate`, values),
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
  const gate = `update view_checkpoint set position = $2 where position = $1 returning pg_notify('${ADVANCED_CHANNEL}', position)`;
  return write(db, changes, { prefix: PREPARED, gate, values: [from, to], schema: '' });
}

/** Writes the rows to the copies of the views that a rebuild is filling. */
export async function writeCopies(
  db: Database,
  changes: readonly RowChanges[],
  schema: string,
): Promise<void> {
  await write(db, changes, { prefix: '', gate: 'select 1', values: [], schema: `${quoted(schema)}.` });
}
