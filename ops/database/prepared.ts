import { hash } from 'node:crypto';
import type { PostgresPool, PostgresPoolClient } from 'kysely';
import type pg from 'pg';
import { PREPARED } from '#projections/database.ts';

/** A connection keeps each plan in the server's memory, so one that has more than this is replaced. */
export const MAX_PREPARED = 100;

/** The driver prepares a statement that has a name, which Kysely cannot give. So this pool names the marked ones. */
export function preparingMarked(pool: pg.Pool): PostgresPool {
  const preparedOn = new WeakMap<pg.PoolClient, Set<string>>();
  return {
    end: () => pool.end(),
    async connect(): Promise<PostgresPoolClient> {
      const client = await pool.connect();
      const names = preparedOn.get(client) ?? new Set();
      preparedOn.set(client, names);
      function query(text: string, values: unknown[]): Promise<pg.QueryResult> {
        if (!text.startsWith(PREPARED)) return client.query(text, values);
        const name = hash('sha1', text);
        names.add(name);
        return client.query({ name, text, values });
      }
      return {
        // The type also allows a cursor in place of the text, which nothing here uses.
        query: query as unknown as PostgresPoolClient['query'],
        release: (isBroken?: boolean) => client.release(isBroken || names.size > MAX_PREPARED),
      };
    },
  };
}
