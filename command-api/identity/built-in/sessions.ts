import { randomBytes } from 'node:crypto';
import { LOG_IN_AGAIN, RECENT_LOGIN_MS } from '#domain/identity/recent-login.ts';
import type { Database } from '#projections/database.ts';
import { addChallenge } from '#workers/identity/challenges.ts';
import { findFactor } from '#workers/identity/factors.ts';
import { endSession } from '#workers/identity/revocation.ts';
import type { Session } from '#workers/identity/sessions.ts';
import {
  addSession,
  before,
  findSession,
  noteActivity,
  REFRESH_LIFETIME_MS,
} from '#workers/identity/sessions.ts';
import { hashSecret, type UserRow, withAddressLock } from '#workers/identity/tables.ts';
import { findUser, signUpsOf } from '#workers/identity/users.ts';
import type { Call } from './call.ts';
import { CognitoError } from './cognito-error.ts';
import { admitDevice } from './devices.ts';
import { checkPassword, wrongPassword } from './password-check.ts';
import { ownSignUp } from './sign-up.ts';
import { issueTokens, sessionIdOf, type Tokens } from './tokens.ts';

/** Call it under the address's lock, once every factor is proved. */
export async function startSession(call: Call, tx: Database, user: UserRow): Promise<Tokens> {
  const { key, now, device } = call;
  const refreshToken = randomBytes(32).toString('base64url');
  const seen = { device_name: device.name, device_mark: device.mark, network: device.network };
  const sessionId = await addSession(tx, user.id, refreshToken, seen, now);
  await admitDevice(call, tx, user);
  return {
    ...issueTokens(key, user, { sessionId, started_at: new Date(now) }, now),
    RefreshToken: refreshToken,
  };
}

/** Gives tokens, or a challenge if the user has a second factor. */
export async function signIn(
  call: Call,
  email: string,
  password: string,
): Promise<Tokens | { challenge: string; email: string }> {
  const { db, now } = call;
  const confirmed = await findUser(db, email);
  const unconfirmed = ownSignUp(await signUpsOf(db, email), call.network);
  const user = await checkPassword(call, email, password, confirmed ?? unconfirmed);
  if (!confirmed) throw new CognitoError('UserNotConfirmedException', 'User is not confirmed.');

  return withAddressLock(db, email, async (tx) => {
    // If the password was reset while we were hashing the old one, do not create a session.
    if ((await findUser(tx, email))?.password_hash !== user.password_hash) throw wrongPassword();
    if ((await findFactor(tx, user.id))?.enabled)
      return { challenge: await addChallenge(tx, user.id, now), email };
    return startSession(call, tx, user);
  });
}

export const sessionEnded = (): CognitoError =>
  new CognitoError('NotAuthorizedException', 'Your session has ended. Please log in again.');

export async function refresh(call: Call, refreshToken: string): Promise<Tokens> {
  const session = await findSession(call.db, 'refresh_token_hash', hashSecret(refreshToken));
  if (!session || session.started_at <= before(call.now, REFRESH_LIFETIME_MS)) throw sessionEnded();
  await noteActivity(call.db, session.sessionId, call.now);
  return issueTokens(call.key, session, session, call.now);
}

/** Succeeds if the session has already ended, so a logout can be repeated. */
export async function signOut(call: Call, refreshToken: string): Promise<void> {
  const session = await findSession(call.db, 'refresh_token_hash', hashSecret(refreshToken));
  if (session) await endSession(call.db, session.email, session.sessionId);
}

export async function sessionOf(call: Call, accessToken: string): Promise<Session> {
  const id = sessionIdOf(call.key, accessToken, call.now);
  const session = id && (await findSession(call.db, 'id', id));
  if (!session) throw sessionEnded();
  return session;
}

/** For what a stolen session must not be able to do. A refresh does not make a session recent. */
export function requireRecent({ now }: Call, session: Session): Session {
  if (session.started_at > before(now, RECENT_LOGIN_MS)) return session;
  throw new CognitoError('NotAuthorizedException', LOG_IN_AGAIN);
}
