import type { PostgresPool, PostgresPoolClient } from 'kysely';
import type pg from 'pg';
import { PREPARED } from '#projections/database.ts';

/** Every connection keeps a plan for each, so their number has a bound. Any beyond it are planned each time. */
const MAX_STATEMENTS = 200;

/** Kysely names no statement, and so has Postgres plan each anew. This names those that ask for it. */
export function preparingPool(pool: pg.Pool): PostgresPool {
  const names = new Map<string, string>();

  function nameOf(text: string): string | undefined {
    if (!text.startsWith(PREPARED)) return undefined;
    if (!names.has(text) && names.size < MAX_STATEMENTS) names.set(text, `prepared.${names.size}`);
    return names.get(text);
  }

  return {
    async connect(): Promise<PostgresPoolClient> {
      const client = await pool.connect();
      const query = (text: string, values: unknown[]): Promise<pg.QueryResult> =>
        client.query({ name: nameOf(text), text, values });
      // The other overload is for cursors, which this dialect is not given.
      return {
        query: query as unknown as PostgresPoolClient['query'],
        release: (destroy) => client.release(destroy),
      };
    },
    end: () => pool.end(),
  };
}
