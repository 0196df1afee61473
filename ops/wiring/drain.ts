import type { Socket } from 'node:net';
import type { FastifyInstance } from 'fastify';

const DRAIN_MS = 10_000;
const SWEEP_MS = 50;

/**
 * Call before the app listens. The returned function stops accepting requests, waits for those in flight, and
 * cuts off any that take too long.
 */
export function drainer(app: FastifyInstance): () => Promise<void> {
  const sockets = new Set<Socket>();
  app.server.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));

  /** A connection that is kept alive after its last answer would hold the server open. */
  function closeIdle(): void {
    app.server.closeIdleConnections();
    // Browsers open connections in advance, and Node treats a never-used connection as busy.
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
