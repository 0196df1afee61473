import rateLimit from '@fastify/rate-limit';
import Fastify, {
  type FastifyBaseLogger,
  type FastifyInstance,
  type FastifyServerOptions,
  LogController,
} from 'fastify';
import { validatorCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod';
import { letGoFirst } from '#event-store/give-way.ts';
import { LimitReached } from '#workers/limits/limits.ts';
import { keyHolders } from './api-keys/key-holders.ts';
import { limitKeys } from './api-keys/limit-keys.ts';
import type { Dependencies } from './dependencies.ts';
import { FEATURES } from './features.ts';
import { allowanceOf } from './http/actor.ts';
import { answerClientError } from './http/client-error.ts';
import { replyWithError } from './http/errors.ts';
import { networkOf } from './http/network.ts';
import { serveOpenApi } from './http/openapi.ts';
import { logRequests, requestIdOf } from './http/request-log.ts';
import { addSecurityHeaders } from './http/security-headers.ts';
import { serializeChecked } from './http/serialize.ts';
import { shedLoad } from './http/shed-load.ts';
import { refuseUnknownNames } from './http/unknown-names.ts';
import { serveWebApp } from './http/web-app.ts';
import { registerAuthentication } from './identity/authenticate.ts';
import { requireCaller } from './identity/require-caller.ts';

const MAX_BODY_BYTES = 1024 * 1024;

interface AppOptions {
  trustProxy: FastifyServerOptions['trustProxy'];
  webRoot: string;
  instrument(app: FastifyInstance): void;
}

/** Builds the HTTP side of the product. It does not listen. */
export async function buildApp(deps: Dependencies, options: AppOptions): Promise<FastifyInstance> {
  const { identity } = deps;
  const logger: FastifyBaseLogger = deps.logger;
  const app = Fastify({
    loggerInstance: logger,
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
  app.server.on('request', (_request, response) => letGoFirst(response));
  addSecurityHeaders(
    app,
    deps.publicUrl,
    FEATURES.flatMap((feature) => feature.contentSources?.(deps) ?? []),
  );
  await serveOpenApi(app);

  const authenticate = registerAuthentication(app, identity, deps.clock, keyHolders(deps));
  identity.registerRoutes(app);
  options.instrument(app);
  for (const plugin of FEATURES.flatMap(({ pages = [] }) => pages)) app.register(plugin, deps);

  app.register(
    async (scope) => {
      const api = scope.withTypeProvider<ZodTypeProvider>();
      api.addHook('onRequest', async (_request, reply) => void reply.header('cache-control', 'no-store'));
      requireCaller(api, authenticate, deps.accounts);
      await api.register(rateLimit, {
        max: deps.rateLimitPerMinute,
        timeWindow: 60_000,
        keyGenerator: (request) =>
          request.routeOptions.config.public ? networkOf(request.ip) : allowanceOf(request.caller),
        errorResponseBuilder: (_request, { ttl }) => new LimitReached(ttl),
      });
      limitKeys(api);
      refuseUnknownNames(api);
      for (const addRoutes of FEATURES.flatMap(({ routes = [] }) => routes)) addRoutes(api, deps);
    },
    { prefix: '/api' },
  );

  app.register(serveWebApp, { root: options.webRoot });
  await app.ready();
  return app;
}
