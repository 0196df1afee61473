// Postgres's advisory locks, which hold across processes.
import { sql } from 'kysely';
import type { Database } from './database.ts';

/** Runs `work` in a transaction that has the lock on one key of a named kind. */
export function withTransactionLock<Result>(
  db: Database,
  [name, key]: [string, string],
  work: (tx: Database) => Promise<Result>,
): Promise<Result> {
  return db.transaction().execute(async (tx) => {
    await sql`select pg_advisory_xact_lock(hashtext(${name}), hashtext(${key}))`.execute(tx);
    return work(tx);
  });
}

/** Unlocking fails only on a broken connection, whose lock is already released. */
const unlock = (held: Database, name: string): Promise<unknown> =>
  sql`select pg_advisory_unlock(hashtext(${name}), 0)`.execute(held).catch(() => {});

/** For work that spans transactions. It is given the connection that has the lock. */
export function withSessionLock<Result>(
  db: Database,
  name: string,
  work: (held: Database) => Promise<Result>,
): Promise<Result> {
  return db.connection().execute(async (held) => {
    await sql`select pg_advisory_lock(hashtext(${name}), 0)`.execute(held);
    return work(held).finally(() => unlock(held, name));
  });
}

/** Runs `work` unless another process has the lock. */
export function tryWithLock(db: Database, name: string, work: () => Promise<void>): Promise<void> {
  return db.connection().execute(async (held) => {
    const { rows } = await sql`select where pg_try_advisory_lock(hashtext(${name}), 0)`.execute(held);
    if (rows.length > 0) await work().finally(() => unlock(held, name));
  });
}
