import fastifyJwt, { type TokenOrHeader } from '@fastify/jwt';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { email } from '#domain/input/email.ts';
import { contactPhone } from '#domain/input/phone.ts';
import { requiredLine } from '#domain/input/text.ts';
import { type Clock, systemClock } from '#projections/clock.ts';
import { type IdentityProvider, IdentityUnavailable, type User } from './identity-provider.ts';

export class NotSignedIn extends Error {
  constructor() {
    super('Please log in.');
  }
}

export type Authenticate = (request: FastifyRequest) => Promise<User>;

const ascii = z.string().regex(/^[!-~]+$/);

const keyIdOf = z.object({ header: z.object({ kid: ascii }) }).transform((token) => token.header.kid);

const idTokenClaims = z.object({
  token_use: z.literal('id'),
  exp: z.number(),
  // ASCII is checked first: the Kelvin sign's lower case is "k", which would make this another's address.
  email: ascii.pipe(email()),
  // Cognito gives text for users who came through another provider.
  email_verified: z.literal([true, 'true']),
  name: requiredLine('Name').nullable().catch(null),
  phone_number: contactPhone.nullable().catch(null),
  origin_jti: z.string().optional(),
});

type Claims = z.infer<typeof idTokenClaims>;

const tokenOf = (request: FastifyRequest): string =>
  request.headers.authorization?.replace(/^Bearer +/i, '') ?? '';

/** Sets up the check of id tokens. Call it once, on the root of the app. */
export function registerAuthentication(
  app: FastifyInstance,
  provider: IdentityProvider,
  clock: Clock = systemClock,
): Authenticate {
  app.register(fastifyJwt, {
    decoratorName: 'idToken',
    decode: { complete: true },
    async secret(_request: FastifyRequest, token: TokenOrHeader): Promise<string> {
      const key = await provider.publicKey(keyIdOf.parse(token));
      if (!key) throw new NotSignedIn();
      return key;
    },
    verify: {
      extractToken: tokenOf,
      algorithms: ['RS256'],
      allowedIss: provider.issuer,
      allowedAud: provider.client.clientId,
      // A claim that is absent would otherwise pass, and an access token has no `aud`.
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
      throw error instanceof IdentityUnavailable ? error : new NotSignedIn();
    }
  }

  return async (request) => {
    const claims = verified.get(tokenOf(request)) ?? (await verify(request));
    const expired = claims.exp * 1000 <= Date.parse(clock());
    if (expired || !(await provider.isSessionLive(claims.origin_jti))) throw new NotSignedIn();
    return { email: claims.email, name: claims.name, phone: claims.phone_number };
  };
}
