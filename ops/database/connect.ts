import { Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import type { Logger } from 'pino';
import type { Database } from '#projections/database.ts';
import { preparingPool } from './preparing-pool.ts';
import { cutStalls } from './stalls.ts';

export interface Connection {
  pool: pg.Pool;
  db: Database;
  close(): Promise<void>;
}

const types = new pg.TypeOverrides();
// The driver would make a `date` into local midnight, which is another day in another zone.
types.setTypeParser(pg.types.builtins.DATE, (text) => text);

export function connect(url: string, logger: Logger): Connection {
  const pool = new pg.Pool({
    connectionString: url,
    application_name: 'closing-countdown',
    max: 20,
    connectionTimeoutMillis: 3000,
    keepAlive: true,
    // A process that freezes in a transaction must not hold its locks against the others for ever.
    idle_in_transaction_session_timeout: 60_000,
    types,
  });
  // Without these listeners, a connection that breaks between two queries ends the process.
  pool.on('error', (err) => {
    if (!pool.ending) logger.warn({ reason: err.message }, 'lost a database connection');
  });
  pool.on('connect', (client) => client.on('error', () => {}));
  const stopCutting = cutStalls(pool, logger);
  return {
    pool,
    db: new Kysely({ dialect: new PostgresDialect({ pool: preparingPool(pool) }) }),
    close: () => pool.end().finally(stopCutting),
  };
}
