import { mkdir } from 'node:fs/promises';
import type { Logger } from 'pino';
import type { EventStore } from '#event-store/event-store.ts';
import { prepareViews, WrongLog } from '#projections/runner/prepare-views.ts';
import { logSetAside } from '#projections/runner/set-aside/set-aside.ts';
import { NewerViews } from '#projections/runner/upgrade/outdated.ts';
import { refuseUnfinishedRestore } from '../backup/unfinished-restore.ts';
import { sayProgress } from '../cli/progress-bar.ts';
import { type Connection, connect } from '../database/connect.ts';
import { migrate, newerDatabase } from '../database/migrate.ts';
import { refuseOthers, releaseName, withApplicationName, withEventStoreDb } from '../database/presence.ts';
import { requireDatabase } from '../database/require-database.ts';
import { useLocalPostgres } from '../local-postgres/local-postgres.ts';
import type { Settings } from '../settings/settings.ts';
import { SetupError } from '../setup-error.ts';
import { openEventLog, wrongLog } from './event-log.ts';
import { MIGRATIONS, VIEWS } from './schema.ts';

export interface Stores extends Connection {
  store: EventStore;
}

/** Tells the operator of something that takes a while. */
export type Say = (line: string) => void;

/** Starts or connects to Postgres, and changes nothing. `name` is the connections' `application_name`. */
export async function reachDatabase(
  settings: Settings,
  logger: Logger,
  say: Say,
  name: string,
): Promise<Connection> {
  const postgres = settings.databaseUrl
    ? { url: settings.databaseUrl, release: async (): Promise<void> => {} }
    : await useLocalPostgres(settings.dataDir, say);
  const { pool, db, close: disconnect } = connect(withApplicationName(postgres.url, name), logger);

  async function close(): Promise<void> {
    await disconnect();
    await postgres.release();
  }

  await requireDatabase(pool, postgres.url).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return { pool, db, close };
}

/** Connects to Postgres and the log, and migrates. Only processes with the same `name` may share them. */
export async function connectStores(
  settings: Settings,
  logger: Logger,
  say: Say,
  name: string,
): Promise<Stores> {
  const { pool, db, close: closeDatabase } = await reachDatabase(settings, logger, say, name);
  let store: EventStore | undefined;

  async function close(): Promise<void> {
    await store?.close();
    await closeDatabase();
  }

  try {
    await mkdir(settings.dataDir, { recursive: true, mode: 0o700 }).catch((error: Error) => {
      throw new SetupError(`DATA_DIR cannot be created: ${error.message}.`);
    });
    await refuseOthers(db, name);
    await migrate(db, MIGRATIONS);
    store = await openEventLog(settings, { pool, db });
    return { pool, db, store, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** The stores for every command but `restore`: with no unfinished restore, and with the views prepared. */
export async function openStores(settings: Settings, logger: Logger, say: Say): Promise<Stores> {
  const release = releaseName(MIGRATIONS, VIEWS);
  const stores = await connectStores(
    settings,
    logger,
    say,
    settings.eventStore ? withEventStoreDb(release) : release,
  );
  try {
    await refuseUnfinishedRestore(stores.db);
    await prepareViews(
      stores.db,
      stores.store,
      VIEWS,
      sayProgress('Building views', say),
      logSetAside(logger),
    );
    return stores;
  } catch (error) {
    await stores.close();
    if (error instanceof NewerViews) throw newerDatabase();
    throw error instanceof WrongLog ? wrongLog(settings) : error;
  }
}
