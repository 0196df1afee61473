import { randomBytes, randomUUID } from 'node:crypto';
import type { Instant } from '#domain/calendar/dates.ts';
import { digest, holdingAddress, tables, type UserRow } from '#workers/identity/tables.ts';
import { findUser } from '#workers/identity/users.ts';
import { DAY_MS } from '#workers/limits/limits.ts';
import type { Call } from './call.ts';
import { checkPassword, wrongPassword } from './password-check.ts';
import { Refusal } from './refusal.ts';
import { endSession } from './revocation.ts';
import { ownSignUp, signUpsOf } from './sign-up.ts';
import { issueTokens, sessionIdOf, type Tokens } from './tokens.ts';

export const REFRESH_LIFETIME_MS = 29 * DAY_MS;

export interface Session extends UserRow {
  sessionId: string;
  started_at: Date;
}

export const before = (now: Instant, ms: number): Date => new Date(Date.parse(now) - ms);

export async function signIn(call: Call, email: string, password: string): Promise<Tokens> {
  const { db, now } = call;
  const confirmed = await findUser(db, email);
  const unconfirmed = ownSignUp(await signUpsOf(db, email), call.network);
  const user = await checkPassword(call, email, password, confirmed ?? unconfirmed);
  if (!confirmed) throw new Refusal('UserNotConfirmedException', 'User is not confirmed.');

  const id = randomUUID();
  const refreshToken = randomBytes(32).toString('base64url');
  await holdingAddress(db, email, async (tx) => {
    // A reset that came while the password was being hashed must not leave this session standing.
    if ((await findUser(tx, email))?.password_hash !== user.password_hash) throw wrongPassword();
    await tables(tx)
      .insertInto('identity_sessions')
      .values({ id, user_id: user.id, refresh_token_hash: digest(refreshToken), started_at: new Date(now) })
      .execute();
  });
  return { ...issueTokens(call.key, user, id, now), RefreshToken: refreshToken };
}

function findSession(
  call: Call,
  by: 'id' | 'refresh_token_hash',
  value: string,
): Promise<Session | undefined> {
  return tables(call.db)
    .selectFrom('identity_sessions as session')
    .innerJoin('identity_users as owner', 'owner.id', 'session.user_id')
    .selectAll('owner')
    .select(['session.id as sessionId', 'session.started_at'])
    .where(`session.${by}`, '=', value)
    .executeTakeFirst();
}

const sessionEnded = (): Refusal =>
  new Refusal('NotAuthorizedException', 'Your session has ended. Please log in again.');

export async function refresh(call: Call, refreshToken: string): Promise<Tokens> {
  const session = await findSession(call, 'refresh_token_hash', digest(refreshToken));
  if (!session || session.started_at <= before(call.now, REFRESH_LIFETIME_MS)) throw sessionEnded();
  return issueTokens(call.key, session, session.sessionId, call.now);
}

/** A session that has ended already is no error, so a logout can be repeated. */
export async function signOut(call: Call, refreshToken: string): Promise<void> {
  const session = await findSession(call, 'refresh_token_hash', digest(refreshToken));
  if (session) await endSession(call.db, session.email, session.sessionId);
}

export async function sessionOf(call: Call, accessToken: string): Promise<Session> {
  const id = sessionIdOf(call.key, accessToken, call.now);
  const session = id && (await findSession(call, 'id', id));
  if (!session) throw sessionEnded();
  return session;
}
