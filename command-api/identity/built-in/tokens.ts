import { createPublicKey, randomUUID } from 'node:crypto';
import { createSigner, createVerifier } from 'fast-jwt';
import { z } from 'zod';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Database } from '#projections/database.ts';
import type { Session } from '#workers/identity/sessions.ts';
import type { UserRow } from '#workers/identity/tables.ts';
import { loadTokenKey } from '#workers/identity/token-key.ts';

// None of these contains the server's URL, so tokens stay valid if the URL changes.
export const ISSUER = 'urn:closing-countdown:identity';
export const USER_POOL_ID = 'local_ClosingCountdown';
export const CLIENT_ID = 'closingcountdown';

const TOKEN_LIFETIME_SECONDS = 3600;

export interface SigningKey {
  id: string;
  publicKey: string;
  sign(claims: object): string;
  /** Checks the signature only, and throws if it is wrong. */
  verify(token: string): unknown;
}

export async function loadSigningKey(db: Database): Promise<SigningKey> {
  const stored = await loadTokenKey(db);
  const publicKey = createPublicKey(stored.private_key).export({ type: 'spki', format: 'pem' }).toString();
  return {
    id: stored.id,
    publicKey,
    sign: createSigner({ key: stored.private_key, kid: stored.id, algorithm: 'RS256' }),
    verify: createVerifier({ key: publicKey, algorithms: ['RS256'], ignoreExpiration: true }),
  };
}

/** A user's attributes under Cognito's names. */
export function attributesOf(user: UserRow): Record<string, string | boolean> {
  return {
    sub: user.id,
    email: user.email,
    email_verified: true,
    ...(user.name && { name: user.name }),
    ...(user.phone && { phone_number: user.phone }),
  };
}

export interface Tokens {
  IdToken: string;
  AccessToken: string;
  RefreshToken?: string;
  ExpiresIn: number;
  TokenType: 'Bearer';
}

export function issueTokens(
  key: SigningKey,
  user: UserRow,
  { sessionId, started_at }: Pick<Session, 'sessionId' | 'started_at'>,
  now: Instant,
): Tokens {
  const iat = Math.floor(Date.parse(now) / 1000);
  const sign = (claims: object): string =>
    key.sign({
      ...claims,
      iss: ISSUER,
      iat,
      auth_time: Math.floor(started_at.getTime() / 1000),
      // `iat` is in whole seconds, too coarse to tell which of two tokens has the newer name.
      iat_ms: Date.parse(now),
      exp: iat + TOKEN_LIFETIME_SECONDS,
      jti: randomUUID(),
      origin_jti: sessionId,
    });
  return {
    IdToken: sign({ token_use: 'id', aud: CLIENT_ID, 'cognito:username': user.email, ...attributesOf(user) }),
    AccessToken: sign({ token_use: 'access', client_id: CLIENT_ID, sub: user.id, username: user.email }),
    ExpiresIn: TOKEN_LIFETIME_SECONDS,
    TokenType: 'Bearer',
  };
}

const accessTokenClaims = z.object({
  token_use: z.literal('access'),
  exp: z.number(),
  origin_jti: z.string(),
});

/** The session id in an access token, or null if the token is invalid or expired. */
export function sessionIdOf(key: SigningKey, accessToken: string, now: Instant): string | null {
  try {
    const claims = accessTokenClaims.parse(key.verify(accessToken));
    return claims.exp * 1000 > Date.parse(now) ? claims.origin_jti : null;
  } catch {
    return null;
  }
}
