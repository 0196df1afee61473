import { sql } from 'kysely';
import pg from 'pg';
import { StoreUnavailable } from '#event-store/event-store.ts';
import { isOutage } from '#event-store/postgres/outage.ts';
import type { Database } from '../database.ts';

// Postgres's classes for a key given twice (21), a bad value (22), a broken constraint (23) and one too large (54).
const REFUSED_VALUES = /^(?:21|22|23|54)/;

/** Whether the stream's content caused the error, unlike an outage, a lock or a missing table. */
export function isStreamFault(error: unknown): boolean {
  if (error instanceof pg.DatabaseError) return REFUSED_VALUES.test(error.code ?? '');
  return !(error instanceof StoreUnavailable || isOutage(error));
}

/** Runs one stream's work atomically. Returns an error that the stream caused, and throws any other. */
export async function tryForStream(
  db: Database,
  work: (tx: Database) => Promise<unknown>,
): Promise<{ error: unknown } | undefined> {
  if (!db.isTransaction) return db.transaction().execute((tx) => tryForStream(tx, work));
  await sql`savepoint one_stream`.execute(db);
  try {
    await work(db);
    await sql`release savepoint one_stream`.execute(db);
    return undefined;
  } catch (error) {
    if (!isStreamFault(error)) throw error;
    await sql`rollback to savepoint one_stream; release savepoint one_stream`.execute(db);
    return { error };
  }
}
