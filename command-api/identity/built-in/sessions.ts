import { randomBytes } from 'node:crypto';
import { endSession } from '#workers/identity/revocation.ts';
import type { Session } from '#workers/identity/sessions.ts';
import { addSession, before, findSession, REFRESH_LIFETIME_MS } from '#workers/identity/sessions.ts';
import { hashSecret, withAddressLock } from '#workers/identity/tables.ts';
import { findUser, signUpsOf } from '#workers/identity/users.ts';
import type { Call } from './call.ts';
import { CognitoError } from './cognito-error.ts';
import { checkPassword, wrongPassword } from './password-check.ts';
import { ownSignUp } from './sign-up.ts';
import { issueTokens, sessionIdOf, type Tokens } from './tokens.ts';

export async function signIn(call: Call, email: string, password: string): Promise<Tokens> {
  const { db, now } = call;
  const confirmed = await findUser(db, email);
  const unconfirmed = ownSignUp(await signUpsOf(db, email), call.network);
  const user = await checkPassword(call, email, password, confirmed ?? unconfirmed);
  if (!confirmed) throw new CognitoError('UserNotConfirmedException', 'User is not confirmed.');

  const refreshToken = randomBytes(32).toString('base64url');
  const id = await withAddressLock(db, email, async (tx) => {
    // If the password was reset while we were hashing the old one, do not create a session.
    if ((await findUser(tx, email))?.password_hash !== user.password_hash) throw wrongPassword();
    return addSession(tx, user.id, refreshToken, now);
  });
  return { ...issueTokens(call.key, user, id, now), RefreshToken: refreshToken };
}

const sessionEnded = (): CognitoError =>
  new CognitoError('NotAuthorizedException', 'Your session has ended. Please log in again.');

export async function refresh(call: Call, refreshToken: string): Promise<Tokens> {
  const session = await findSession(call.db, 'refresh_token_hash', hashSecret(refreshToken));
  if (!session || session.started_at <= before(call.now, REFRESH_LIFETIME_MS)) throw sessionEnded();
  return issueTokens(call.key, session, session.sessionId, call.now);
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
