import { sql } from 'kysely';
import type { Migration } from '#event-store/postgres/migration.ts';
import type { Database } from '#projections/database.ts';
import type { CheckedBackup } from './check-backup.ts';
import { readBackup } from './format.ts';
import {
  insertRows,
  listTables,
  readRows,
  readSequences,
  withoutForeignKeys,
  writeSequences,
} from './tables.ts';

const STAGING = 'closing_countdown_restore';

async function apply(tx: Database, migrations: Migration[]): Promise<void> {
  for (const migration of migrations.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    await sql.raw(migration.sql).execute(tx);
  }
}

/** Returns the names of the backup's tables that no migration creates. */
async function load(tx: Database, { path, manifest }: CheckedBackup): Promise<string[]> {
  const tables = await listTables(tx);
  const unknownTables = new Set<string>();
  await withoutForeignKeys(tx, tables, async () => {
    // A migration may have put rows in.
    for (const { name } of tables) await sql`delete from ${sql.id(name)}`.execute(tx);
    for await (const part of readBackup(path)) {
      if (part.kind === 'events') break;
      if (part.kind !== 'rows') continue;
      const table = tables.find(({ name }) => name === part.table);
      if (table) await insertRows(tx, table, part.rows);
      else unknownTables.add(part.table);
    }
  });
  await writeSequences(tx, manifest.sequences);
  return [...unknownTables];
}

/**
 * Replaces every table's rows with the backup's. They are first loaded into a staging schema at the backup's
 * migration level, and the later migrations run there, as in an upgrade. Returns the names of the tables that
 * were skipped because they do not belong to this product.
 */
export async function restoreTables(
  tx: Database,
  backup: CheckedBackup,
  migrations: readonly Migration[],
): Promise<string[]> {
  const wasApplied = ({ name }: Migration): boolean => backup.manifest.migrations.includes(name);
  const live = await listTables(tx);

  await sql`create schema ${sql.id(STAGING)}; set local search_path to ${sql.id(STAGING)}`.execute(tx);
  await apply(tx, migrations.filter(wasApplied));
  const unknownTables = await load(tx, backup);
  await apply(
    tx,
    migrations.filter((migration) => !wasApplied(migration)),
  );
  const staged = new Set((await listTables(tx)).map(({ name }) => name));
  const sequences = await readSequences(tx);
  await sql`set local search_path to default`.execute(tx);

  const ours = live.filter(({ name }) => staged.has(name));
  await withoutForeignKeys(tx, ours, async () => {
    for (const table of ours) {
      await sql`delete from ${sql.id(table.name)}`.execute(tx);
      for await (const rows of readRows(tx, { ...table, schema: STAGING })) await insertRows(tx, table, rows);
    }
  });
  await writeSequences(tx, sequences);
  await sql`drop schema ${sql.id(STAGING)} cascade`.execute(tx);
  return unknownTables;
}
