import { CompiledQuery } from 'kysely';
import { withStorableText } from '#event-store/check-append.ts';
import type { Position } from '#event-store/event-store.ts';
import { type Database, PREPARED } from '../database.ts';
import { ADVANCED_CHANNEL, type Checkpoint } from './checkpoint.ts';
import type { RowChanges, StreamChanges } from './row-changes.ts';
import { disputeUnfollowedEnds } from './stream-ends/disputed-ends.ts';
import { streamEndsView } from './stream-ends/stream-ends-view.ts';
import type { View } from './view.ts';

// The statement is built as text, since its tables and columns vary. Those names are our own, and all values are parameters.

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

const list = (columns: readonly string[], prefix = ''): string =>
  columns.map((column) => prefix + quoted(column)).join();

const upsert = (table: string, key: readonly string[], columns: string[], rows: string): string => `
  insert into ${table} (${list(columns)}) select ${list(columns)} from ${rows} where exists (select from gate)
  on conflict (${list(key)}) do update set (${list(columns)}) = row(${list(columns, 'excluded.')})`;

const remove = (table: string, key: readonly string[], rows: string): string => `
  delete from ${table} old using ${rows} gone
  where (${list(key, 'old.')}) = (${list(key, 'gone.')}) and exists (select from gate)`;

/** One entry for each view, in a fixed order. */
function merged(changes: readonly RowChanges[]): RowChanges[] {
  const byView = new Map<View, RowChanges>();
  for (const { view, written, removed } of changes) {
    const all = byView.get(view) ?? { view, written: [], removed: [] };
    for (const row of written) all.written.push(row);
    for (const row of removed) all.removed.push(row);
    byView.set(view, all);
  }
  return [...byView.values()].sort((one, other) => (one.view.name < other.view.name ? -1 : 1));
}

interface Statement {
  gate: string;
  values: unknown[];
  schema: string;
  /** An extra statement, which must check `gate` itself. */
  also?: string | undefined;
  isPrepared?: boolean;
}

/** Applies the changes in one statement, and only if the `gate` query returns a row. */
async function write(
  db: Database,
  changes: readonly RowChanges[],
  { gate, values, schema, also, isPrepared }: Statement,
): Promise<boolean> {
  const parts = [`gate as (${gate})`, ...(also ? [`also as (${also})`] : [])];
  for (const { view, written, removed } of merged(changes)) {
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
    CompiledQuery.raw(`${isPrepared ? PREPARED : ''}with ${parts.join()} select 1 from gate`, values),
  );
  return rows.length > 0;
}

/**
 * Writes the rows and moves the checkpoint in one statement, and only if the checkpoint is still at `from`.
 * Each event is therefore projected exactly once, however many projectors run, and no view that has come back
 * is passed over. The statement also checks that each stream's first new event is chained to the stream's recorded end.
 */
export function advanceViews(
  db: Database,
  streams: readonly StreamChanges[],
  from: Checkpoint,
  to: Position,
): Promise<boolean> {
  const gate = `update view_checkpoint set position = $2 where position = $1 and away = $3 returning pg_notify('${ADVANCED_CHANNEL}', position)`;
  const changes = streams.flatMap((each) => each.changes);
  const values: unknown[] = [from.position, to, from.away];
  const followed = streams.flatMap(({ stream, events: [first] }) =>
    first ? { stream, version: first.version - 1, hash: first.previousHash } : [],
  );
  const also = changes.some(({ view }) => view.name === streamEndsView.name)
    ? disputeUnfollowedEnds(`$${values.push(withStorableText(JSON.stringify(followed)))}`)
    : undefined;
  return write(db, changes, { gate, values, schema: '', also, isPrepared: true });
}

/** Writes the rows to the live views, or to the copies in `schema` that a rebuild is filling. */
export async function writeRows(
  db: Database,
  changes: readonly RowChanges[],
  schema?: string,
): Promise<void> {
  await write(db, changes, {
    gate: 'select 1',
    values: [],
    schema: schema ? `${quoted(schema)}.` : '',
  });
}
