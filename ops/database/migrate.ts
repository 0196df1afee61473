import { type Migration as KyselyMigration, Migrator, sql } from 'kysely';
import type { Migration } from '#event-store/postgres/migration.ts';
import type { Database } from '#projections/database.ts';

/** Applies what is missing, in one transaction and under a lock, so processes may start together. */
export async function migrate(db: Database, migrations: readonly Migration[]): Promise<void> {
  const byName: Record<string, KyselyMigration> = {};
  for (const migration of migrations) {
    byName[migration.name] = { up: async (tx) => void (await sql.raw(migration.sql).execute(tx)) };
  }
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
