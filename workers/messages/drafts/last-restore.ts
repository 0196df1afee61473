// A restored backup does not know which drafts went after it was made, so those that were owed by then wait for review.
import { sql } from 'kysely';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Migration } from '#event-store/postgres/migration.ts';
import type { Database } from '#projections/database.ts';
import type { WorkerDependencies } from '../../dependencies.ts';

export const lastRestoreMigrations: Migration[] = [
  { name: 'messages-001-last-restore', sql: 'create table last_restore (resumed_at timestamptz);' },
];

/** The time is left for the server to fill in, since the old one may go on sending until this one starts. */
export async function noteRestore(tx: Database): Promise<void> {
  await sql`delete from last_restore; insert into last_restore values (null)`.execute(tx);
}

type Deps = Pick<WorkerDependencies, 'db' | 'clock'>;

export async function noteResumption({ db, clock }: Deps): Promise<void> {
  await sql`update last_restore set resumed_at = ${clock()} where resumed_at is null`.execute(db);
}

export async function lastRestore({ db, clock }: Deps): Promise<Instant | null> {
  const { rows } = await sql<{ resumed_at: Date | null }>`select resumed_at from last_restore`.execute(db);
  return rows[0] ? (rows[0].resumed_at?.toISOString() ?? clock()) : null;
}
