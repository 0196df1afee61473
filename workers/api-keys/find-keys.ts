import type { Instant } from '#domain/calendar/dates.ts';
import type { Database } from '#projections/database.ts';
import { hashSecret } from '../identity/tables.ts';
import { MINUTE_MS } from '../limits/limits.ts';
import { type KeyRow, tables } from './table.ts';

/** Never cached, so a revocation holds on every process from the next request. */
export function findBySecret(db: Database, secret: string): Promise<KeyRow | undefined> {
  return tables(db)
    .selectFrom('api_keys')
    .selectAll()
    .where('secret_hash', '=', hashSecret(secret))
    .executeTakeFirst();
}

/** Finds an ended key too. */
export function findById(db: Database, id: string): Promise<KeyRow | undefined> {
  return tables(db).selectFrom('api_keys').selectAll().where('id', '=', id).executeTakeFirst();
}

/** The live keys of a brokerage, or else someone's personal ones, newest first. */
export function liveKeys(db: Database, owner: Pick<KeyRow, 'maker' | 'brokerage_id'>): Promise<KeyRow[]> {
  const live = tables(db)
    .selectFrom('api_keys')
    .selectAll()
    .where('ending', 'is', null)
    .orderBy('made_at', 'desc')
    .orderBy('id');
  return owner.brokerage_id
    ? live.where('brokerage_id', '=', owner.brokerage_id).execute()
    : live.where('maker', '=', owner.maker).where('brokerage_id', 'is', null).execute();
}

/** Writes at most once a minute. */
export async function noteUse(db: Database, { id, last_used_at }: KeyRow, now: Instant): Promise<void> {
  if (last_used_at && Date.parse(now) - last_used_at.getTime() < MINUTE_MS) return;
  await tables(db)
    .updateTable('api_keys')
    .set({ last_used_at: new Date(now) })
    .where('id', '=', id)
    .execute();
}
