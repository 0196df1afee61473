import fastifyJwt, { type TokenOrHeader } from '@fastify/jwt';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { email } from '#domain/input/email.ts';
import { contactPhone } from '#domain/input/phone.ts';
import { requiredLine } from '#domain/input/text.ts';
import { type Clock, systemClock } from '#event-store/clock.ts';
import { PublicError } from '#workers/errors.ts';
import { LimitReached } from '#workers/limits/limits.ts';
import type { Authenticate, User } from '../http/api.ts';
import { type IdentityProvider, IdentityUnavailable } from './identity-provider.ts';
import { perMinute } from './per-minute.ts';

export class NotSignedIn extends PublicError {
  constructor() {
    super(401, 'Please log in.');
  }
}

/** Tells whose API key a token is. It is injected because keys are a later feature. */
export interface KeyHolders {
  isKey(token: string): boolean;
  /** Undefined unless the key works now. */
  holderOf(key: string): Promise<User | undefined>;
}

/** Per IP address. Neither limit ever blocks a valid token that is signed with a known key. */
export const BAD_TOKENS_PER_MINUTE = 600;
export const UNKNOWN_KEYS_PER_MINUTE = 60;

const ascii = z.string().regex(/^[!-~]+$/);

const keyIdOf = z.object({ header: z.object({ kid: ascii }) }).transform((token) => token.header.kid);

const idTokenClaims = z.object({
  token_use: z.literal('id'),
  exp: z.number(),
  iat: z.number().default(0),
  iat_ms: z.number().optional(),
  // Check for ASCII first: the Kelvin sign lowercases to "k", which could match someone else's address.
  email: ascii.pipe(email()),
  // Cognito sends the string "true" for federated users.
  email_verified: z.literal([true, 'true']),
  name: requiredLine('Name').nullable().catch(null),
  phone_number: contactPhone.nullable().catch(null),
  origin_jti: z.string().optional(),
});

type Claims = z.infer<typeof idTokenClaims>;

const tokenOf = (request: FastifyRequest): string =>
  request.headers.authorization?.replace(/^Bearer +/i, '') ?? '';

/** Sets up the check of id tokens and API keys. Call it once, on the root of the app. */
export function registerAuthentication(
  app: FastifyInstance,
  provider: IdentityProvider,
  clock: Clock = systemClock,
  keys?: KeyHolders,
): Authenticate {
  const countBadToken = perMinute(BAD_TOKENS_PER_MINUTE, clock);
  const countUnknownKey = perMinute(UNKNOWN_KEYS_PER_MINUTE, clock);
  /** Key ids already fetched or being fetched. Any other id costs a request to the key server. */
  const keyIds = new Set<string>();

  app.register(fastifyJwt, {
    decoratorName: 'idToken',
    decode: { complete: true },
    async secret(request: FastifyRequest, token: TokenOrHeader): Promise<string> {
      const keyId = keyIdOf.parse(token);
      if (!keyIds.has(keyId)) countUnknownKey(request.ip);
      keyIds.add(keyId);
      try {
        const key = await provider.publicKey(keyId);
        if (!key) throw new NotSignedIn();
        return key;
      } catch (error) {
        keyIds.delete(keyId);
        throw error;
      }
    },
    verify: {
      extractToken: tokenOf,
      algorithms: ['RS256'],
      allowedIss: provider.issuers,
      allowedAud: provider.client.clientId,
      // A missing claim would otherwise pass. Requiring `aud` also rejects access tokens, which have none.
      requiredClaims: ['iss', 'aud'],
      // Checked below on every request, cached or not.
      ignoreExpiration: true,
    },
  });

  const verified = new LRUCache<string, Claims>({ max: 10_000 });

  async function verify(request: FastifyRequest): Promise<Claims> {
    try {
      const claims = idTokenClaims.parse(await request.jwtVerify());
      verified.set(tokenOf(request), claims);
      return claims;
    } catch (error) {
      if (error instanceof IdentityUnavailable || error instanceof LimitReached) throw error;
      if (tokenOf(request)) countBadToken(request.ip);
      throw new NotSignedIn();
    }
  }

  return async (request) => {
    if (keys?.isKey(tokenOf(request))) {
      const holder = await keys.holderOf(tokenOf(request));
      if (holder) return holder;
      countBadToken(request.ip);
      throw new PublicError(401, 'This API key is not valid, or has been revoked.');
    }
    const claims = verified.get(tokenOf(request)) ?? (await verify(request));
    const expired = claims.exp * 1000 <= Date.parse(clock());
    if (expired || !(await provider.isSessionLive(claims.origin_jti))) throw new NotSignedIn();
    const asOf = new Date(claims.iat_ms ?? claims.iat * 1000).toISOString();
    return { email: claims.email, name: claims.name, phone: claims.phone_number, asOf };
  };
}
