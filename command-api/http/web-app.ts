import { sep } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';

/** Serves the built web app, with index.html as the fallback for client-side routes. */
export async function serveWebApp(app: FastifyInstance, { root }: { root: string }): Promise<void> {
  await app.register(fastifyStatic, {
    root,
    cacheControl: false,
    preCompressed: true,
    setHeaders(reply, path): void {
      // Asset names contain a content hash. Other files must be revalidated, or updates would never arrive.
      const isHashed = path.startsWith(`${root}${sep}assets${sep}`);
      reply.header('cache-control', isHashed ? 'public, max-age=31536000, immutable' : 'no-cache');
    },
  });
  app.setNotFoundHandler((request, reply) => {
    const isPage =
      ['GET', 'HEAD'].includes(request.method) && !/^\/(?:api|assets|identity)(?:[/?]|$)/.test(request.url);
    return isPage ? reply.sendFile('index.html') : reply.code(404).send({ error: 'There is no such route.' });
  });
}
