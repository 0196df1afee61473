// Rate limits count one user's requests in a minute. These bound what all users together can make one process
// hold at a moment, which is what grows when they come faster than the stores answer.
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';

const MB = 1024 * 1024;

export const MAX_REQUESTS_AT_WORK = 500;
export const MAX_BODY_BYTES_HELD = 96 * MB;
/** So that no one sender, however slowly they send, can use up the room. All who have no token count as one. */
export const MAX_BODY_BYTES_HELD_FOR_ONE = 32 * MB;
/** A body this small is never turned away for its size, so ordinary edits go on while large files wait. */
const SMALL_BODY_BYTES = 64 * 1024;

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The route passes its body on as it arrives, and holds none of it. */
    streamsBody?: boolean;
  }
}

function bytesToHold(request: FastifyRequest): number {
  const { headers } = request;
  const declared = headers['transfer-encoding'] ? undefined : Number(headers['content-length'] ?? 0);
  if (declared !== undefined && declared <= SMALL_BODY_BYTES) return 0;
  const { bodyLimit, config } = request.routeOptions;
  const bytes = Math.min(declared ?? bodyLimit, bodyLimit);
  return config.streamsBody || bytes <= SMALL_BODY_BYTES ? 0 : bytes;
}

function turnAway(reply: FastifyReply): void {
  const error = 'The server is busy just now. Please try again in a moment.';
  reply.code(503).header('retry-after', 1).send({ error });
}

/** Answers 503, before anything is stored, to a request that there is no room for. */
export function shedLoad(app: FastifyInstance): void {
  const atWork = new Set<FastifyRequest>();
  const bodies = new Map<FastifyRequest, { sender: string | undefined; bytes: number }>();

  function release(request: FastifyRequest): void {
    atWork.delete(request);
    bodies.delete(request);
  }

  /** A request whose client has left may never be answered. */
  function releaseOnClose(request: FastifyRequest, { raw }: FastifyReply): void {
    if (raw.destroyed) release(request);
    else raw.once('close', () => release(request));
  }

  function hasRoom(sender: string | undefined, bytes: number): boolean {
    let [all, own] = [bytes, bytes];
    for (const held of bodies.values()) {
      all += held.bytes;
      if (held.sender === sender) own += held.bytes;
    }
    return all <= MAX_BODY_BYTES_HELD && own <= MAX_BODY_BYTES_HELD_FOR_ONE;
  }

  app.addHook('preParsing', (request, reply, _payload, done) => {
    const bytes = bytesToHold(request);
    if (bytes === 0) return done();
    const sender = request.caller?.email;
    if (!hasRoom(sender, bytes)) return turnAway(reply);
    bodies.set(request, { sender, bytes });
    releaseOnClose(request, reply);
    done();
  });

  // Only once its body is in: a client that sends slowly must not be able to keep a place.
  app.addHook('preValidation', (request, reply, done) => {
    if (request.routeOptions.config.streamsBody) return done();
    if (atWork.size >= MAX_REQUESTS_AT_WORK) return turnAway(reply);
    atWork.add(request);
    releaseOnClose(request, reply);
    done();
  });

  // Not at the reply's end, which for a download or a live stream may be an hour away.
  app.addHook('onSend', (request, _reply, _payload, done) => {
    release(request);
    done();
  });
}
