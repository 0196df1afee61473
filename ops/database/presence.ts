// Each connection's `application_name` says what its process is, and a process checks the others' names
// before it writes anything. Postgres maintains that list itself, so it works across machines, needs no
// clean-up after a crash, and is correct again after a reconnection.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { hashJson } from '#event-store/chain.ts';
import type { Database } from '#projections/database.ts';
import { SetupError } from '../setup-error.ts';

const PREFIX = 'closing-countdown:';
const RESTORE = `${PREFIX}restore:`;

/** The connections of a process that has just ended take a moment to go. */
const LOOKS = 10;
const LOOK_AGAIN_MS = 100;

/** Processes may share a database if they have the same tables and views. */
export function releaseName(
  migrations: readonly { name: string }[],
  views: readonly { name: string; version: number }[],
): string {
  const shape = [
    ...migrations.map(({ name }) => name),
    ...views.map(({ name, version }) => `${name} ${version}`),
  ];
  return `${PREFIX}${hashJson(shape.sort()).slice(0, 12)}`;
}

/** A process that keeps events in EventStoreDB may not share with one that keeps them in the database. */
export const withEventStoreDb = (name: string): string => `${name}:eventstoredb`;

/** Unique, because a restore shares the database with no other process. */
export const restorerName = (): string => `${RESTORE}${randomUUID().slice(0, 8)}`;

/** The last `application_name` in a URL is the one that counts. */
export function withApplicationName(url: string, name: string): string {
  return `${url}${url.includes('?') ? '&' : '?'}application_name=${name}`;
}

function complaint(ours: string, theirs: string): string {
  if (theirs.startsWith(RESTORE)) return 'A restore is running on this database. Wait until it has finished.';
  if (ours.startsWith(RESTORE))
    return 'A server or another command is running on this database. Stop it, then restore.';
  if (ours === withEventStoreDb(theirs) || theirs === withEventStoreDb(ours))
    return 'A process with another EVENTSTORE_URL is running on this database. Stop it first.';
  return 'Another release of Closing Countdown is running on this database. Stop all of its processes first.';
}

/** If two processes connect at once, at least one sees the other. */
export async function refuseOthers(db: Database, name: string): Promise<void> {
  for (let look = 1; ; look++) {
    const { rows } = await sql<{ name: string }>`
      select application_name as name from pg_stat_activity
      where datname = current_database() and starts_with(application_name, ${PREFIX}) and application_name <> ${name}
      limit 1`.execute(db);
    if (!rows[0]) return;
    if (look === LOOKS) throw new SetupError(complaint(name, rows[0].name));
    await sleep(LOOK_AGAIN_MS);
  }
}
