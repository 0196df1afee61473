import { type Migration as KyselyMigration, Migrator, sql } from 'kysely';
import type { Migration } from '#event-store/postgres/migration.ts';
import type { Database } from '#projections/database.ts';
import { hasTable } from '#projections/database.ts';
import { withSessionLock } from '#projections/locks.ts';
import { SetupError } from '../setup-error.ts';

export const newerDatabase = (): SetupError =>
  new SetupError(
    'This database was upgraded by a newer release of Closing Countdown. Install that release or a later one.',
  );

export async function appliedMigrations(db: Database): Promise<string[]> {
  if (!(await hasTable(db, 'migrations'))) return [];
  const { rows } = await sql<{ name: string }>`select name from migrations order by name`.execute(db);
  return rows.map(({ name }) => name);
}

async function applyMissing(db: Database, migrations: readonly Migration[]): Promise<void> {
  const byName: Record<string, KyselyMigration> = {};
  for (const migration of migrations) {
    byName[migration.name] = { up: async (tx) => void (await sql.raw(migration.sql).execute(tx)) };
  }
  const applied = await appliedMigrations(db);
  if (applied.some((name) => !byName[name])) throw newerDatabase();
  // The migrator begins by listing every schema's tables, and fails if a rebuild drops its schema just then.
  if (applied.length === migrations.length) return;
  const { error } = await new Migrator({
    db,
    provider: { getMigrations: async () => byName },
    migrationTableName: 'migrations',
    migrationLockTableName: 'migrations_lock',
    // Each feature numbers its own migrations.
    allowUnorderedMigrations: true,
  }).migrateToLatest();
  if (error) throw error;
}

/** Applies what is missing, in one transaction and under a lock, so processes may start together. */
export function migrate(db: Database, migrations: readonly Migration[]): Promise<void> {
  return withSessionLock(db, 'migrations', (held) => applyMissing(held, migrations));
}
