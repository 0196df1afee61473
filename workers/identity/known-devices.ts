import type { Instant } from '#domain/calendar/dates.ts';
import type { Database } from '#projections/database.ts';
import { DAY_MS } from '../limits/limits.ts';
import { tables } from './tables.ts';

export const KNOWN_DEVICE_LIFETIME_MS = 365 * DAY_MS;

export async function isKnownDevice(db: Database, userId: string, mark: string): Promise<boolean> {
  const known = await tables(db)
    .selectFrom('identity_known_devices')
    .select('mark')
    .where('user_id', '=', userId)
    .where('mark', '=', mark)
    .executeTakeFirst();
  return known !== undefined;
}

export async function rememberDevice(
  tx: Database,
  user_id: string,
  mark: string,
  now: Instant,
): Promise<void> {
  const seen_at = new Date(now);
  await tables(tx)
    .insertInto('identity_known_devices')
    .values({ user_id, mark, seen_at })
    .onConflict((conflict) => conflict.columns(['user_id', 'mark']).doUpdateSet({ seen_at }))
    .execute();
}

export async function forgetDevice(db: Database, userId: string, mark: string): Promise<void> {
  await tables(db)
    .deleteFrom('identity_known_devices')
    .where('user_id', '=', userId)
    .where('mark', '=', mark)
    .execute();
}

/** Records that the user has signed in, and returns whether that is their first time. */
export async function noteSignIn(tx: Database, userId: string): Promise<boolean> {
  const { numUpdatedRows } = await tables(tx)
    .updateTable('identity_users')
    .set({ has_signed_in: true })
    .where('id', '=', userId)
    .where('has_signed_in', '=', false)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0n;
}
