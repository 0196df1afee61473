import { sql } from 'kysely';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Migration } from '#event-store/postgres/migration.ts';
import type { Database } from '#projections/database.ts';

export const verificationMigrations: Migration[] = [
  {
    name: 'verification-001-last',
    sql: `create table last_verification (
      only_row boolean primary key default true check (only_row),
      checked_at timestamptz not null,
      faults integer not null
    )`,
  },
];

export interface Verification {
  checked_at: Instant;
  faults: number;
}

export async function lastVerification(db: Database): Promise<Verification | null> {
  const { rows } = await sql<{ checked_at: Date; faults: number }>`select * from last_verification`.execute(
    db,
  );
  return rows[0] ? { checked_at: rows[0].checked_at.toISOString(), faults: rows[0].faults } : null;
}

export async function recordVerification(db: Database, { checked_at, faults }: Verification): Promise<void> {
  await sql`insert into last_verification values (true, ${checked_at}, ${faults})
    on conflict (only_row) do update set checked_at = excluded.checked_at, faults = excluded.faults`.execute(
    db,
  );
}
