import { keyedMutex } from '#event-store/keyed-mutex.ts';
import type { Database } from '#projections/database.ts';
import { withTransactionLock } from '#projections/locks.ts';

/**
 * Brokerages are separate streams, so no version check stops one person from joining two. This advisory lock
 * does. A process holds only one at a time, because each lock uses a connection and `work` needs others.
 */
export function joinLock(db: Database): (email: string, work: () => Promise<void>) => Promise<void> {
  const withLock = keyedMutex();
  return (email, work) => withLock('join', () => withTransactionLock(db, ['brokerage-join', email], work));
}
