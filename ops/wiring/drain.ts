import type { FastifyInstance } from 'fastify';

const DRAIN_MS = 10_000;
const SWEEP_MS = 50;

/** Takes no more requests, lets those under way finish, and cuts off any that takes too long. */
export async function drain(app: FastifyInstance): Promise<void> {
  // A connection that is kept alive after its last answer would hold the server open.
  const sweep = setInterval(() => app.server.closeIdleConnections(), SWEEP_MS);
  const deadline = setTimeout(() => app.server.closeAllConnections(), DRAIN_MS);
  try {
    await app.close();
  } finally {
    clearInterval(sweep);
    clearTimeout(deadline);
  }
}
