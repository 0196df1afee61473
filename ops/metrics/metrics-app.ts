import Fastify, { type FastifyInstance } from 'fastify';
import { serializerCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod';
import { collectDefaultMetrics } from 'prom-client';
import type { Api } from '#command-api/http/api.ts';
import { replyWithError } from '#command-api/http/errors.ts';
import type { Metrics } from './metrics.ts';

/**
 * Serves `/metrics` and `/api/health` on a separate port, so that a misconfigured proxy cannot expose the
 * metrics, and so that a worker, which serves nothing else, has a health check.
 */
export function buildMetricsApp(
  metrics: Metrics,
  addHealth: (api: Api) => void,
  isLeading: () => boolean,
): FastifyInstance {
  collectDefaultMetrics({ register: metrics.registry });
  const app = Fastify({ forceCloseConnections: true });
  app.setSerializerCompiler(serializerCompiler);
  app.setErrorHandler(replyWithError);
  app.get('/metrics', async (_request, reply) =>
    reply.type(metrics.registry.contentType).send(await metrics.scrape({ leading: isLeading() })),
  );
  app.register(async (scope) => addHealth(scope.withTypeProvider<ZodTypeProvider>()), { prefix: '/api' });
  return app;
}
