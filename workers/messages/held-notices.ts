// Amendment mail waits here until the next day when its agent is over the daily limit of new addresses.
import { sql } from 'kysely';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import type { Migration } from '#event-store/postgres/migration.ts';
import type { Database } from '#projections/database.ts';
import type { Job } from '#projections/runner/job.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import { type Mail, queueMails } from '../outbox/outbox.ts';

export const heldNoticeMigrations: Migration[] = [
  {
    name: 'amendments-001-held-notices',
    sql: 'create table held_notices (key text collate "C" primary key, held_on date not null, mail jsonb not null);',
  },
];

/** `day` is the UTC date that hit the limit. The retry gets a new key, as the outbox takes each once. */
export async function holdNotice(db: Database, mail: Mail, day: CalendarDate): Promise<void> {
  const key = `${mail.key.replace(/ after \S+$/, '')} after ${day}`;
  await sql`
    insert into held_notices values (${key}, ${day}, ${JSON.stringify({ ...mail, key })}) on conflict do nothing
  `.execute(db);
}

export function heldNoticesJob({ db, clock }: Pick<WorkerDependencies, 'db' | 'clock'>): Job {
  return {
    name: 'held-notices',
    everyMs: 15 * 60_000,
    run: () =>
      db.transaction().execute(async (tx) => {
        const { rows } = await sql<{ mail: Mail }>`
          delete from held_notices where held_on < ${clock().slice(0, 10)} returning mail
        `.execute(tx);
        await queueMails(
          tx,
          rows.map(({ mail }) => mail),
        );
      }),
  };
}
