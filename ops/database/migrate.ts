import { type Migration as KyselyMigration, Migrator, sql } from 'kysely';
import type { Migration } from '#event-store/postgres/migration.ts';
import type { Database } from '#projections/database.ts';
import { SetupError } from '../setup-error.ts';

export const newerDatabase = (): SetupError =>
  new SetupError(
    'This database was upgraded by a newer release of Closing Countdown. Install that release or a later one.',
  );

export async function appliedMigrations(db: Database): Promise<string[]> {
  const { rows: found } = await sql`select where to_regclass('migrations') is not null`.execute(db);
  if (found.length === 0) return [];
  const { rows } = await sql<{ name: string }>`select name from migrations order by name`.execute(db);
  return rows.map(({ name }) => name);
}

/** Applies what is missing, in one transaction and under a lock, so processes may start together. */
export async function migrate(db: Database, migrations: readonly Migration[]): Promise<void> {
  const byName: Record<string, KyselyMigration> = {};
  for (const migration of migrations) {
    byName[migration.name] = { up: async (tx) => void (await sql.raw(migration.sql).execute(tx)) };
  }
  if ((await appliedMigrations(db)).some((name) => !byName[name])) throw newerDatabase();
  const { error } = await new Migrator({
    db,
    provider: { getMigrations: async () => byName },
    migrationTableName: 'migrations',
    migrationLockTableName: 'migrations_lock',
    // Each feature numbers its own.
    allowUnorderedMigrations: true,
  }).migrateToLatest();
  if (error) throw error;
}
