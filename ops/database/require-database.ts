import type pg from 'pg';
import { SetupError } from '../setup-error.ts';

const OLDEST_VERSION = 15;

interface Facts {
  version: number;
  encoding: string;
  writable: boolean | null;
}

/** Says in a sentence why a database cannot be used, before anything is written to it. */
export async function requireDatabase(pool: pg.Pool, url: string): Promise<void> {
  const name = `The database at ${new URL(url).host || 'the local socket'}`;
  const { rows } = await pool
    .query<Facts>(`select current_setting('server_version_num')::int / 10000 as version,
      current_setting('server_encoding') as encoding, has_schema_privilege(current_schema(), 'create') as writable`)
    .catch((error: NodeJS.ErrnoException) => {
      const reason =
        error.code === 'ECONNREFUSED' ? 'nothing is listening there' : error.message || error.code;
      throw new SetupError(
        `${name} cannot be reached: ${reason}. Check that it is running, and check DATABASE_URL.`,
      );
    });
  for (const { version, encoding, writable } of rows) {
    if (version < OLDEST_VERSION)
      throw new SetupError(`${name} is PostgreSQL ${version}, and ${OLDEST_VERSION} or later is needed.`);
    if (encoding !== 'UTF8')
      throw new SetupError(`${name} has the encoding ${encoding}, and UTF8 is needed to hold every name.`);
    if (!writable)
      throw new SetupError(`${name} does not let this user create tables. Make the user its owner.`);
  }
}
