import { sql } from 'kysely';
import { keyedMutex } from '#event-store/keyed-mutex.ts';
import type { Database } from '#projections/database.ts';

/**
 * Two brokerages are two streams, so no version check keeps one person out of both. This lock does, across
 * processes. Each process holds one at a time: a lock takes a connection, and the work needs others from the pool.
 */
export function joinLock(db: Database): (email: string, work: () => Promise<void>) => Promise<void> {
  const withLock = keyedMutex();
  return (email, work) =>
    withLock('join', () =>
      db.transaction().execute(async (tx) => {
        await sql`select pg_advisory_xact_lock(hashtext('brokerage-join'), hashtext(${email}))`.execute(tx);
        await work();
      }),
    );
}
