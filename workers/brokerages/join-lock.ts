import { sql } from 'kysely';
import { keyedMutex } from '#event-store/keyed-mutex.ts';
import type { Database } from '#projections/database.ts';

/**
 * Brokerages are separate streams, so no version check stops one person from joining two. This advisory lock
 * does. A process holds only one at a time, because each lock uses a connection and `work` needs others.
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
