import { randomUUID } from 'node:crypto';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Database } from '#projections/database.ts';
import { DAY_MS } from '../limits/limits.ts';
import type { UserRow } from './tables.ts';
import { hashSecret, tables } from './tables.ts';

export const REFRESH_LIFETIME_MS = 29 * DAY_MS;

export interface Session extends UserRow {
  sessionId: string;
  started_at: Date;
}

export const before = (now: Instant, ms: number): Date => new Date(Date.parse(now) - ms);

export function findSession(
  db: Database,
  by: 'id' | 'refresh_token_hash',
  value: string,
): Promise<Session | undefined> {
  return tables(db)
    .selectFrom('identity_sessions as session')
    .innerJoin('identity_users as owner', 'owner.id', 'session.user_id')
    .selectAll('owner')
    .select(['session.id as sessionId', 'session.started_at'])
    .where(`session.${by}`, '=', value)
    .executeTakeFirst();
}

export async function addSession(
  db: Database,
  userId: string,
  refreshToken: string,
  now: Instant,
): Promise<string> {
  const id = randomUUID();
  await tables(db)
    .insertInto('identity_sessions')
    .values({ id, user_id: userId, refresh_token_hash: hashSecret(refreshToken), started_at: new Date(now) })
    .execute();
  return id;
}
