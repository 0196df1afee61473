import { sql } from 'kysely';
import type { Database } from '#projections/database.ts';

/** Runs `work` unless another process is doing the work of that name. */
export function tryWithLock(db: Database, name: string, work: () => Promise<void>): Promise<void> {
  const lock = sql`hashtext(${name}), 0`;
  return db.connection().execute(async (held) => {
    const { rows } = await sql<{ ours: boolean }>`select pg_try_advisory_lock(${lock}) as ours`.execute(held);
    if (!rows[0]?.ours) return;
    // Unlocking fails only on a broken connection, whose lock is already released.
    await work().finally(() => sql`select pg_advisory_unlock(${lock})`.execute(held).catch(() => {}));
  });
}
