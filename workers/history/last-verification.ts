import { sql } from 'kysely';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Migration } from '#event-store/postgres/migration.ts';
import { DAMAGED_FILES, hasDamagedFiles } from '#event-store/postgres/outage.ts';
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
  { name: 'verification-002-problem', sql: 'alter table last_verification add column problem text' },
];

interface Verification {
  checked_at: Instant;
  faults: number;
  /** What kept the check from finishing. */
  problem?: string;
}

/** The last verification's result. Disputed stream ends count as faults too, even before the first run. */
export async function knownFaults(db: Database): Promise<{ faults: number; last: Verification | null }> {
  const { rows } = await sql<{ checked_at: Date | null; faults: number; problem: string | null }>`
    select checked_at, greatest(faults, disputed)::int as faults, problem
    from (select count(*) as disputed from disputed_ends) ends left join last_verification on true`.execute(
    db,
  );
  const { checked_at, faults = 0, problem } = rows[0] ?? {};
  return {
    faults,
    last: checked_at ? { checked_at: checked_at.toISOString(), faults, ...(problem && { problem }) } : null,
  };
}

export async function recordVerification(
  db: Database,
  { checked_at, faults, problem }: Verification,
): Promise<void> {
  await sql`insert into last_verification values (true, ${checked_at}, ${faults}, ${problem ?? null})
    on conflict (only_row) do update
    set checked_at = excluded.checked_at, faults = excluded.faults, problem = excluded.problem`.execute(db);
}

/** Records that a check hit corrupt Postgres files, which health checks would miss. Always rethrows. */
export async function recordDamagedFiles(db: Database, checked_at: Instant, error: unknown): Promise<never> {
  // A corrupt database may reject this write too.
  if (hasDamagedFiles(error))
    await recordVerification(db, { checked_at, faults: 1, problem: DAMAGED_FILES }).catch(() => {});
  throw error;
}
