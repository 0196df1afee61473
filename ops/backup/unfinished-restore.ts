// A log cannot be restored in one transaction, nor emptied again. So a restore leaves a marker in the
// database until it is done, and only another restore may open a database that has the marker.
import { sql } from 'kysely';
import type { Migration } from '#event-store/postgres/migration.ts';
import type { Database } from '#projections/database.ts';
import { SetupError } from '../setup-error.ts';

export const restoreMigrations: Migration[] = [
  {
    name: 'restore-001-unfinished',
    sql: 'create table unfinished_restore (backup uuid not null, log text not null)',
  },
];

/** Which backup is being restored into which log. */
export interface Attempt {
  backup: string;
  log: string;
}

export async function findUnfinished(db: Database): Promise<Attempt | undefined> {
  return (await sql<Attempt>`select backup, log from unfinished_restore`.execute(db)).rows[0];
}

export async function markFinished(tx: Database): Promise<void> {
  await sql`delete from unfinished_restore`.execute(tx);
}

export async function markUnfinished(tx: Database, { backup, log }: Attempt): Promise<void> {
  await markFinished(tx);
  await sql`insert into unfinished_restore values (${backup}, ${log})`.execute(tx);
}

export async function refuseUnfinishedRestore(db: Database): Promise<void> {
  if (!(await findUnfinished(db))) return;
  throw new SetupError(
    'A restore into this database did not finish. Run `closing-countdown restore` again with the same file, and it will go on.',
  );
}
