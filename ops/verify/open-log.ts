import type { EventStore } from '#event-store/event-store.ts';
import { postgresEventStore } from '#event-store/postgres/postgres-event-store.ts';
import { type Database, hasTable } from '#projections/database.ts';
import type { DocumentStore } from '#workers/documents/store.ts';
import { createLogger } from '../logger.ts';
import type { Settings } from '../settings/settings.ts';
import { SetupError } from '../setup-error.ts';
import { openDocumentStore } from '../wiring/document-store.ts';
import { reachDatabase, type Say } from '../wiring/stores.ts';

export interface Log {
  db: Database;
  store: EventStore;
  documents: DocumentStore;
}

/** Opens the log only to read it: nothing is migrated or folded, so it opens where a server would not start. */
export async function withLog<Result>(
  settings: Settings,
  say: Say,
  work: (log: Log) => Promise<Result>,
): Promise<Result> {
  const { pool, db, close } = await reachDatabase(settings, createLogger(settings.logLevel), say, 'verify');
  let store: EventStore | undefined;
  try {
    if (settings.eventStore) {
      const { openEventStoreDb } = await import('../wiring/eventstoredb.ts');
      store = await openEventStoreDb(settings.eventStore);
    } else if (await hasTable(db, 'events')) store = postgresEventStore(pool);
    else {
      throw new SetupError(
        'This database holds no event log: no server has run on it, or the log was dropped. Check DATA_DIR and DATABASE_URL.',
      );
    }
    return await work({ db, store, documents: await openDocumentStore(settings) });
  } finally {
    await store?.close();
    await close();
  }
}
