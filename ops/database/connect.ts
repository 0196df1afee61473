import { Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import type { Logger } from 'pino';
import type { Database } from '#projections/database.ts';
import { preparingMarked } from './prepared.ts';
import { WatchedClient, watchForStalls } from './stalls.ts';

export interface Connection {
  pool: pg.Pool;
  db: Database;
  close(): Promise<void>;
}

const types = new pg.TypeOverrides();
// The driver would parse a `date` as local midnight, which is a different day in other zones.
types.setTypeParser(pg.types.builtins.DATE, (text) => text);

export function connect(url: string, logger: Logger): Connection {
  const config = {
    connectionString: url,
    application_name: 'closing-countdown',
    connectionTimeoutMillis: 3000,
    keepAlive: true,
    // A process that freezes in a transaction must not hold its locks against the others for ever.
    idle_in_transaction_session_timeout: 60_000,
    types,
  };
  const stalls = watchForStalls(config, logger);
  async function onConnect(client: pg.ClientBase): Promise<void> {
    await stalls.watch(client);
    // On large tables Postgres would compile some queries to machine code, which takes longer than they run.
    await client.query('set jit = off');
  }
  // A new connection is slow to open and to warm up, so one outlasts the minute between most jobs' runs.
  const pool = new pg.Pool({
    ...config,
    max: 20,
    idleTimeoutMillis: 90_000,
    Client: WatchedClient,
    onConnect,
  });
  // Without these listeners, a connection that breaks between two queries ends the process.
  pool.on('error', (err) => {
    if (!pool.ending) logger.warn({ reason: err.message }, 'lost a database connection');
  });
  pool.on('connect', (client) => client.on('error', () => {}));
  return {
    pool,
    db: new Kysely({ dialect: new PostgresDialect({ pool: preparingMarked(pool) }) }),
    close: () => pool.end().finally(stalls.stop),
  };
}
