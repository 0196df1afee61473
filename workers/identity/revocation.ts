import { setTimeout as pause } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Database } from '#projections/database.ts';
import { tables, withAddressLock } from './tables.ts';

/**
 * Each process caches the revocation count for this long, and revoking a session waits this long before it
 * returns. After that, no process accepts the session. A notification could not guarantee this: it can arrive
 * after the next request, or be lost with its connection.
 */
const LEASE_MS = 200;

/** Checks sessions with at most five queries a second, plus one per session not already cached as live. */
export function createSessionCheck(db: Database): (sessionId: string | undefined) => Promise<boolean> {
  const checks = new LRUCache<string, { revocations: number; isLive: Promise<boolean> }>({ max: 10_000 });
  let lease: { endsAt: number; key: Promise<{ revocations: number }> } | undefined;

  return async (sessionId) => {
    if (!sessionId) return false;
    if (!lease || performance.now() >= lease.endsAt) {
      lease = {
        endsAt: performance.now() + LEASE_MS,
        key: tables(db).selectFrom('identity_keys').select('revocations').executeTakeFirstOrThrow(),
      };
    }
    const { revocations } = await lease.key;
    // Share a pending lookup too, or a burst of one user's requests would take every connection.
    const known = checks.get(sessionId);
    if (known?.revocations === revocations) return known.isLive;
    const isLive = tables(db)
      .selectFrom('identity_sessions')
      .select('id')
      .where('id', '=', sessionId)
      .executeTakeFirst()
      .then((session) => session !== undefined);
    checks.set(sessionId, { revocations, isLive });
    const forget = (): boolean => checks.delete(sessionId);
    isLive.then((stands) => stands || forget(), forget);
    return isLive;
  };
}

async function countRevocation(tx: Database): Promise<void> {
  await tables(tx)
    .updateTable('identity_keys')
    .set((row) => ({ revocations: row('revocations', '+', 1) }))
    .execute();
}

async function outwaitLeases(): Promise<void> {
  // A timer can fire a little early.
  const leasesEnd = performance.now() + LEASE_MS;
  while (performance.now() < leasesEnd) await pause(leasesEnd - performance.now() + 1);
}

/** Runs `deleteSessions`, and resolves once no process accepts those sessions any more. */
async function revoke(
  db: Database,
  email: string,
  deleteSessions: (tx: Database) => Promise<unknown>,
): Promise<void> {
  await withAddressLock(db, email, async (tx) => {
    await deleteSessions(tx);
    await countRevocation(tx);
  });
  await outwaitLeases();
}

export function endSession(db: Database, email: string, sessionId: string): Promise<void> {
  return revoke(db, email, (tx) =>
    tables(tx).deleteFrom('identity_sessions').where('id', '=', sessionId).execute(),
  );
}

/** Applies `change`, and in one transaction with it ends the user's sessions and unfinished sign-ins, unless it returns `keep`. */
export function endSessions(
  db: Database,
  email: string,
  {
    except,
    change,
  }: { except?: string; change?: (tx: Database) => Promise<void> | Promise<'keep' | undefined> } = {},
): Promise<void> {
  return revoke(db, email, async (tx) => {
    if ((await change?.(tx)) === 'keep') return;
    const user = tables(tx).selectFrom('identity_users').select('id').where('email', '=', email);
    await tables(tx).deleteFrom('identity_challenges').where('user_id', '=', user).execute();
    const ending = tables(tx).deleteFrom('identity_sessions').where('user_id', '=', user);
    await (except ? ending.where('id', '!=', except) : ending).execute();
  });
}

export async function endEverySession(db: Database): Promise<void> {
  await db.transaction().execute(async (tx) => {
    await tables(tx).deleteFrom('identity_challenges').execute();
    await tables(tx).deleteFrom('identity_sessions').execute();
    await countRevocation(tx);
  });
  await outwaitLeases();
}
