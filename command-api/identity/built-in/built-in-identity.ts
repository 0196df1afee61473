import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Logger } from 'pino';
import type { Clock } from '#event-store/clock.ts';
import type { Database } from '#projections/database.ts';
import { withSecondFactor } from '#workers/identity/factors.ts';
import { createSessionCheck } from '#workers/identity/revocation.ts';
import { networkOf } from '../../http/network.ts';
import type { IdentityProvider } from '../identity-provider.ts';
import type { Call } from './call.ts';
import { recognizeDevice } from './device.ts';
import { registerIdentityRoutes } from './routes.ts';
import { CLIENT_ID, ISSUER, loadSigningKey, USER_POOL_ID } from './tokens.ts';

interface BuiltInIdentityOptions {
  db: Database;
  clock: Clock;
  publicUrl: string;
  logger: Logger;
  /** The API's per-user rate limit. The per-network limits scale with it. */
  requestsPerMinute?: number;
  /** These two are injected because keys and brokerages are later features. */
  secureAccount?: Call['secureAccount'];
  factorRequiredBy?: Call['factorRequiredBy'];
}

/** The default identity provider. Users, codes, sessions and the signing key are stored in Postgres. */
export async function createBuiltInIdentity(options: BuiltInIdentityOptions): Promise<IdentityProvider> {
  const { db, clock, publicUrl, logger, requestsPerMinute = 600 } = options;
  const { secureAccount = async () => {}, factorRequiredBy = async (): Promise<undefined> => undefined } =
    options;
  const key = await loadSigningKey(db);
  const callOf = (request: FastifyRequest, reply: FastifyReply): Call => ({
    db,
    key,
    secureAccount,
    factorRequiredBy,
    requestsPerMinute,
    now: clock(),
    network: networkOf(request.ip),
    device: recognizeDevice(request, reply, publicUrl),
  });
  return {
    client: {
      endpoint: new URL('/identity/', publicUrl).href,
      userPoolId: USER_POOL_ID,
      clientId: CLIENT_ID,
    },
    issuers: [ISSUER],
    registerRoutes: (app) => registerIdentityRoutes(app, callOf, logger),
    publicKey: async (keyId) => (keyId === key.id ? key.publicKey : null),
    isSessionLive: createSessionCheck(db),
    withSecondFactor: (emails) => withSecondFactor(db, emails),
  };
}
