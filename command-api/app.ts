import rateLimit from '@fastify/rate-limit';
import Fastify, {
  type FastifyBaseLogger,
  type FastifyInstance,
  type FastifyServerOptions,
  LogController,
} from 'fastify';
import { validatorCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod';
import { LimitReached } from '#workers/limits/limits.ts';
import type { Services } from './dependencies.ts';
import type { Api } from './http/api.ts';
import { answerClientError } from './http/client-error.ts';
import { replyWithError } from './http/errors.ts';
import { networkOf } from './http/network.ts';
import { serveOpenApi } from './http/openapi.ts';
import { logRequests, requestIdOf } from './http/request-log.ts';
import { requireCaller } from './http/require-caller.ts';
import { addSecurityHeaders, type ContentSources } from './http/security-headers.ts';
import { serializeChecked } from './http/serialize.ts';
import { shedLoad } from './http/shed-load.ts';
import { refuseUnknownNames } from './http/unknown-names.ts';
import { serveWebApp } from './http/web-app.ts';
import { registerAuthentication } from './identity/authenticate.ts';
import type { IdentityProvider } from './identity/identity-provider.ts';

const MAX_BODY_BYTES = 1024 * 1024;

/** What one feature adds to the server. */
export interface Routes {
  /** Under `/api`. */
  api?(api: Api): void;
  /** At the root, with no token: pages that mail links to. */
  pages?(app: FastifyInstance): void;
  contentSources?: ContentSources;
}

export interface AppOptions {
  services: Services;
  identity: IdentityProvider;
  features: readonly Routes[];
  logger: FastifyBaseLogger;
  publicUrl: string;
  trustProxy: FastifyServerOptions['trustProxy'];
  rateLimitPerMinute: number;
  /** The folder of the built web app. */
  webRoot: string;
}

/** Builds the HTTP side of the product. It does not listen. */
export async function buildApp(options: AppOptions): Promise<FastifyInstance> {
  const { services, identity, features } = options;
  const app = Fastify({
    loggerInstance: options.logger,
    logController: new LogController({ disableRequestLogging: true }),
    genReqId: (request) => requestIdOf(request, Boolean(options.trustProxy)),
    trustProxy: options.trustProxy,
    bodyLimit: MAX_BODY_BYTES,
    routerOptions: { ignoreTrailingSlash: true },
    frameworkErrors: replyWithError,
    clientErrorHandler: answerClientError,
  });
  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(serializeChecked);
  app.setErrorHandler(replyWithError);
  logRequests(app);
  shedLoad(app);
  addSecurityHeaders(
    app,
    options.publicUrl,
    features.flatMap((feature) => feature.contentSources ?? []),
  );
  await serveOpenApi(app);

  const authenticate = registerAuthentication(app, identity, services.clock);
  identity.registerRoutes(app);
  for (const feature of features) feature.pages?.(app);

  app.register(
    async (scope) => {
      const api = scope.withTypeProvider<ZodTypeProvider>();
      api.addHook('onRequest', async (_request, reply) => void reply.header('cache-control', 'no-store'));
      requireCaller(api, authenticate, services.accounts);
      await api.register(rateLimit, {
        max: options.rateLimitPerMinute,
        timeWindow: 60_000,
        keyGenerator: (request) =>
          request.routeOptions.config.public ? networkOf(request.ip) : request.caller.email,
        errorResponseBuilder: (_request, { ttl }) => new LimitReached(ttl),
      });
      refuseUnknownNames(api);
      for (const feature of features) feature.api?.(api);
    },
    { prefix: '/api' },
  );

  app.register(serveWebApp, { root: options.webRoot });
  await app.ready();
  return app;
}
