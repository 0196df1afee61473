// What the reader found in each document that came to a broker's queue. A withdrawn document's words must be erasable, so
// this is an ordinary table, and a row goes when its version is no longer current.
import { sql } from 'kysely';
import { type FileReading, READABLE_TYPES } from '#domain/reviews/check/document-check.ts';
import type { Migration } from '#event-store/postgres/migration.ts';
import type { Database } from '#projections/database.ts';
import type { ContentKey } from '../documents/store.ts';

export const readingMigrations: Migration[] = [
  {
    name: 'reviews-001-readings',
    sql: `create table queue_readings (
      contract_id uuid not null,
      sha256 text not null,
      reading json not null,
      primary key (contract_id, sha256)
    )`,
  },
];

/** The oldest unread document of each brokerage, so that one office's backlog holds up no other. */
export async function nextToRead(db: Database): Promise<ContentKey[]> {
  const { rows } = await sql<ContentKey>`
    select distinct on (brokerage_id) contract_id as "contractId", sha256
    from review_queue left join queue_readings using (contract_id, sha256)
    where reading is null and media_type = any(${READABLE_TYPES})
    order by brokerage_id, waiting_since, contract_id, place`.execute(db);
  return rows;
}

export async function saveReading(db: Database, key: ContentKey, reading: FileReading): Promise<void> {
  await sql`
    insert into queue_readings values (${key.contractId}, ${key.sha256}, ${JSON.stringify(reading)})
    on conflict do nothing`.execute(db);
}

export async function dropOutdatedReadings(db: Database): Promise<void> {
  await sql`
    delete from queue_readings r
    where not exists (select from filed_contents f where (f.contract_id, f.sha256) = (r.contract_id, r.sha256))`.execute(
    db,
  );
}

export async function readingsOf(
  db: Database,
  contractIds: string[],
): Promise<(key: ContentKey) => FileReading | undefined> {
  const { rows } = await sql<ContentKey & { reading: FileReading }>`
    select contract_id as "contractId", sha256, reading from queue_readings
    where contract_id = any(${contractIds})`.execute(db);
  return ({ contractId, sha256 }) =>
    rows.find((row) => row.contractId === contractId && row.sha256 === sha256)?.reading;
}
