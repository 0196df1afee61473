import type { Socket } from 'node:net';
import type { FastifyInstance } from 'fastify';

const DRAIN_MS = 10_000;
const SWEEP_MS = 50;

/**
 * Call it before the app listens. The function that it gives takes no more requests, lets those under way finish,
 * and cuts off any that takes too long.
 */
export function drainer(app: FastifyInstance): () => Promise<void> {
  const sockets = new Set<Socket>();
  app.server.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));

  /** A connection that is kept alive after its last answer would hold the server open. */
  function closeIdle(): void {
    app.server.closeIdleConnections();
    // Browsers open some in advance, and Node takes one that has never been used for busy.
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
  }

  return async () => {
    const sweep = setInterval(closeIdle, SWEEP_MS);
    const deadline = setTimeout(() => app.server.closeAllConnections(), DRAIN_MS);
    try {
      await app.close();
    } finally {
      clearInterval(sweep);
      clearTimeout(deadline);
    }
  };
}
