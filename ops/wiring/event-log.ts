import { sql } from 'kysely';
import { type EventStore, LOG_START, type Position } from '#event-store/event-store.ts';
import { postgresEventStore } from '#event-store/postgres/postgres-event-store.ts';
import type { Database } from '#projections/database.ts';
import type { Connection } from '../database/connect.ts';
import type { Settings } from '../settings/settings.ts';
import { SetupError } from '../setup-error.ts';

function refusal(problem: string, withOld: string, withNew: string): SetupError {
  return new SetupError(`${problem} To move the office:
  1. Stop the server. ${withOld}, run: closing-countdown backup office.backup
  2. ${withNew}, a new DATA_DIR and, if you set DATABASE_URL, an empty database, run: closing-countdown restore --moving office.backup
  3. Start the server with the settings of step 2.`);
}

const eventsAreInPostgres = (): SetupError =>
  refusal(
    "EVENTSTORE_URL is set, but this office's events are in Postgres.",
    'Without EVENTSTORE_URL',
    'With EVENTSTORE_URL',
  );

/** For a database whose views were built from another log than the one that the settings name. */
export function wrongLog({ eventStore }: Settings): SetupError {
  const withOld = 'With EVENTSTORE_URL as it was';
  return eventStore
    ? refusal(
        "EVENTSTORE_URL names another log than the one that holds this office's events, or the server has lost its data.",
        withOld,
        'With the new EVENTSTORE_URL',
      )
    : refusal(
        "EVENTSTORE_URL is not set, but this office's events are in EventStoreDB.",
        withOld,
        'Without EVENTSTORE_URL',
      );
}

/** Views that never held an event may switch logs. They are rebuilt, as the new log may have events. */
async function releaseEmptyViews(db: Database, log: string): Promise<void> {
  await sql`
    with released as (delete from view_checkpoint where log <> ${log} and position = ${LOG_START} returning 1)
    delete from view_versions where exists (select from released)`.execute(db);
}

/**
 * Handles a log that ends before the checkpoint. EventStoreDB would reuse positions that the views have
 * passed, so refuse to start. Postgres never does, so rewind the views: their stream ends show the loss.
 */
async function handleTruncatedLog(db: Database, store: EventStore, log: string): Promise<void> {
  const { rows } = await sql<{ position: Position }>`
    select position from view_checkpoint where log = ${log}`.execute(db);
  const head = await store.head();
  if (!rows[0] || rows[0].position <= head) return;
  if (log.startsWith('postgres:')) {
    await sql`update view_checkpoint set position = ${head} where position = ${rows[0].position}`.execute(db);
  } else {
    throw new SetupError(
      'The event log ends before the last event that this database has seen, so it has lost events or is an older copy. ' +
        'Bring back its newest files, or restore the newest backup into empty stores.',
    );
  }
}

/** Opens the log that the settings name, on a migrated database. */
export async function openEventLog(
  { eventStore }: Settings,
  { pool, db }: Pick<Connection, 'pool' | 'db'>,
): Promise<EventStore> {
  let store = postgresEventStore(pool);
  if (eventStore) {
    if ((await store.head()) !== LOG_START) throw eventsAreInPostgres();
    // gRPC is slow to load, so only those who use it wait for it.
    const { openEventStoreDb } = await import('./eventstoredb.ts');
    store = await openEventStoreDb(eventStore);
  }
  try {
    const log = await store.identity();
    await releaseEmptyViews(db, log);
    await handleTruncatedLog(db, store, log);
    return store;
  } catch (error) {
    await store.close();
    throw error;
  }
}
