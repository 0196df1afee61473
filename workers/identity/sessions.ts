import { randomUUID } from 'node:crypto';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Database } from '#projections/database.ts';
import { DAY_MS } from '../limits/limits.ts';
import type { SessionRow, UserRow } from './tables.ts';
import { hashSecret, tables } from './tables.ts';

export const REFRESH_LIFETIME_MS = 29 * DAY_MS;

export interface Session extends UserRow {
  sessionId: string;
  started_at: Date;
  device_mark: string | null;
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
    .select(['session.id as sessionId', 'session.started_at', 'session.device_mark'])
    .where(`session.${by}`, '=', value)
    .executeTakeFirst();
}

export async function addSession(
  db: Database,
  userId: string,
  refreshToken: string,
  device: Pick<SessionRow, 'device_name' | 'device_mark' | 'network'>,
  now: Instant,
): Promise<string> {
  const id = randomUUID();
  await tables(db)
    .insertInto('identity_sessions')
    .values({
      id,
      user_id: userId,
      refresh_token_hash: hashSecret(refreshToken),
      started_at: new Date(now),
      ...device,
    })
    .execute();
  return id;
}

export async function noteActivity(db: Database, id: string, now: Instant): Promise<void> {
  await tables(db)
    .updateTable('identity_sessions')
    .set({ active_at: new Date(now) })
    .where('id', '=', id)
    .execute();
}

/** Newest first. */
export function liveSessionsOf(
  db: Database,
  userId: string,
  now: Instant,
  { limit, offset }: { limit: number; offset: number },
): Promise<SessionRow[]> {
  return tables(db)
    .selectFrom('identity_sessions')
    .selectAll()
    .where('user_id', '=', userId)
    .where('started_at', '>', before(now, REFRESH_LIFETIME_MS))
    .orderBy('started_at', 'desc')
    .orderBy('id')
    .limit(limit)
    .offset(offset)
    .execute();
}
