import { IncomingMessage, ServerResponse } from 'node:http';
import { Socket } from 'node:net';
import type { FastifyInstance } from 'fastify';
import helmet from 'helmet';

/** Content Security Policy sources that an outside service needs: `{'connect-src': ['https://…']}`. */
export type ContentSources = Partial<
  Record<`${'script' | 'style' | 'img' | 'connect' | 'frame' | 'worker'}-src`, string[]>
>;

/** A page may load only what we serve, and what the services that are switched on need. */
export function addSecurityHeaders(
  app: FastifyInstance,
  publicUrl: string,
  extra: readonly ContentSources[],
): void {
  const directives: Record<string, string[]> = {
    'default-src': ["'none'"],
    'script-src': ["'self'"],
    'style-src': ["'self'"],
    'img-src': ["'self'", 'data:'],
    'font-src': ["'self'"],
    'connect-src': ["'self'"],
    'worker-src': ["'self'"],
    'manifest-src': ["'self'"],
    'form-action': ["'self'"],
    'base-uri': ["'none'"],
    'frame-ancestors': ["'none'"],
  };
  for (const [name, sources] of extra.flatMap((each) => Object.entries(each))) {
    directives[name] = [...new Set([...(directives[name] ?? []), ...sources])];
  }
  const secure = publicUrl.startsWith('https:');
  const setHeaders = helmet({
    contentSecurityPolicy: { useDefaults: false, directives },
    strictTransportSecurity: secure && { includeSubDomains: false },
    // Browsers ignore these two on plain HTTP, and complain of them.
    crossOriginOpenerPolicy: secure,
    originAgentCluster: secure,
    // Other sites learn our origin, which restricted API keys need, and never a path.
    referrerPolicy: { policy: 'strict-origin' },
    xFrameOptions: { action: 'deny' },
  });
  // The headers are the same on every response, so run helmet once and reuse them.
  const sample = new ServerResponse(new IncomingMessage(new Socket()));
  setHeaders(sample.req, sample, (error) => {
    if (error) throw error;
  });
  const headers = sample.getHeaders();
  app.addHook('onRequest', (_request, reply, done) => {
    reply.headers(headers);
    done();
  });
}
