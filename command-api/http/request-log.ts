import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { FastifyInstance } from 'fastify';

/** Behind a proxy, reuses the proxy's request id, so that the two logs can be correlated. */
export function requestIdOf({ headers }: IncomingMessage, behindProxy: boolean): string {
  const given = String(headers['x-request-id'] ?? '');
  return behindProxy && /^[\w-]{8,64}$/.test(given) ? given : randomUUID();
}

/** Logs one line per request, without query, headers or body, which can hold tokens and passwords. */
export function logRequests(app: FastifyInstance): void {
  app.addHook('onRequest', (request, reply, done) => {
    reply.header('x-request-id', request.id);
    done();
  });
  app.addHook('onResponse', (request, reply, done) => {
    const path = request.routeOptions.url;
    const routine = path === undefined || path === '/api/health' || !/^\/(?:api|identity)\b/.test(path);
    const line = {
      method: request.method,
      path,
      status: reply.statusCode,
      ms: Math.round(reply.elapsedTime),
    };
    request.log[routine ? 'debug' : 'info'](line, 'request');
    done();
  });
}
