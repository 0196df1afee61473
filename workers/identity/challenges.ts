// A challenge stands between a right password and the second factor. Cognito calls its token a Session.
import { randomBytes } from 'node:crypto';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Database } from '#projections/database.ts';
import { MINUTE_MS } from '../limits/limits.ts';
import { hashSecret, tables } from './tables.ts';

const CHALLENGE_LIFETIME_MS = 5 * MINUTE_MS;

export async function addChallenge(tx: Database, user_id: string, now: Instant): Promise<string> {
  const token = randomBytes(32).toString('base64url');
  const expires_at = new Date(Date.parse(now) + CHALLENGE_LIFETIME_MS);
  await tables(tx)
    .insertInto('identity_challenges')
    .values({ token_hash: hashSecret(token), user_id, expires_at })
    .execute();
  return token;
}

export async function isChallengeOpen(
  db: Database,
  userId: string,
  token: string,
  now: Instant,
): Promise<boolean> {
  const open = await tables(db)
    .selectFrom('identity_challenges')
    .select('user_id')
    .where('token_hash', '=', hashSecret(token))
    .where('user_id', '=', userId)
    .where('expires_at', '>', new Date(now))
    .executeTakeFirst();
  return open !== undefined;
}

export async function deleteChallenge(tx: Database, token: string): Promise<void> {
  await tables(tx).deleteFrom('identity_challenges').where('token_hash', '=', hashSecret(token)).execute();
}
