// The log keeps only a seal's hash. Its file is kept for a few days, to be mailed and to be compared with the next.
import { sql } from 'kysely';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Migration } from '#event-store/postgres/migration.ts';
import type { Database } from '#projections/database.ts';

/** Longer than the outbox tries to send a mail. */
export const DAYS_KEPT = 7;

export const sealMigrations: Migration[] = [
  {
    name: 'seals-001-files',
    sql: `
      create table seal_files (
        subject_id uuid,
        hash text,
        sealed_at timestamptz(3) not null,
        content text not null,
        primary key (subject_id, hash)
      );
    `,
  },
];

interface Stored {
  hash: string;
  sealedAt: Instant;
}

export async function storeSealFile(
  db: Database,
  subjectId: string,
  seal: Stored,
  content: string,
): Promise<void> {
  await sql`insert into seal_files values (${subjectId}, ${seal.hash}, ${seal.sealedAt}, ${content})
    on conflict do nothing`.execute(db);
}

export async function readSealFile(
  db: Database,
  subjectId: string,
  hash: string,
): Promise<string | undefined> {
  const { rows } = await sql<{ content: string }>`
    select content from seal_files where subject_id = ${subjectId} and hash = ${hash}`.execute(db);
  return rows[0]?.content;
}

export async function keptHashes(db: Database, subjectId: string): Promise<Set<string>> {
  const { rows } = await sql<{
    hash: string;
  }>`select hash from seal_files where subject_id = ${subjectId}`.execute(db);
  return new Set(rows.map(({ hash }) => hash));
}

/** Counts back from the latest seal, which therefore always stays. */
export async function dropOldSealFiles(db: Database, subjectId: string, latest: Stored): Promise<void> {
  await sql`delete from seal_files where subject_id = ${subjectId}
    and sealed_at < ${latest.sealedAt}::timestamptz - ${DAYS_KEPT} * interval '1 day'`.execute(db);
}
