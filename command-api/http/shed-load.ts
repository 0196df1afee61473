// Rate limits are per user and per minute. These limits cap the requests and body bytes that one process
// holds at once, from all users. Both grow when requests arrive faster than the stores can answer.
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';

const MB = 1024 * 1024;

export const MAX_REQUESTS_IN_FLIGHT = 500;
export const MAX_BODY_BYTES_HELD = 96 * MB;
/** So that one slow sender cannot use up the whole budget. All anonymous senders count as one. */
export const MAX_BODY_BYTES_HELD_FOR_ONE = 32 * MB;
/** A body this small is never shed for its size, so ordinary edits work while large files are refused. */
const SMALL_BODY_BYTES = 64 * 1024;
/** JSON is held as bytes, as text and as values. */
export const COPIES_OF_JSON = 3;

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The route streams its body instead of buffering it. */
    streamsBody?: boolean;
  }
}

function bytesToHold(request: FastifyRequest): number {
  const { headers } = request;
  const declared = headers['transfer-encoding'] ? undefined : Number(headers['content-length'] ?? 0);
  if (declared !== undefined && declared <= SMALL_BODY_BYTES) return 0;
  const { bodyLimit, config } = request.routeOptions;
  const bytes = Math.min(declared ?? bodyLimit, bodyLimit);
  if (config.streamsBody || bytes <= SMALL_BODY_BYTES) return 0;
  const copies = request.mediaType === 'application/json' ? COPIES_OF_JSON : 1;
  // One body that its route allows must fit.
  return Math.min(copies * bytes, MAX_BODY_BYTES_HELD_FOR_ONE);
}

function shed(reply: FastifyReply): void {
  const error = 'The server is busy just now. Please try again in a moment.';
  reply.code(503).header('retry-after', 1).send({ error });
}

/** Answers 503 to a request that would exceed these limits, before anything is stored. */
export function shedLoad(app: FastifyInstance): void {
  const inFlight = new Set<FastifyRequest>();
  const bodies = new Map<FastifyRequest, { sender: string | undefined; bytes: number }>();

  function release(request: FastifyRequest): void {
    inFlight.delete(request);
    bodies.delete(request);
  }

  /** If the client disconnects, `onSend` may never run. */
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
    if (!hasRoom(sender, bytes)) return shed(reply);
    bodies.set(request, { sender, bytes });
    releaseOnClose(request, reply);
    done();
  });

  // Count a request only once its body has arrived, so that a slow client cannot occupy a slot.
  app.addHook('preValidation', (request, reply, done) => {
    if (request.routeOptions.config.streamsBody) return done();
    if (inFlight.size >= MAX_REQUESTS_IN_FLIGHT) return shed(reply);
    inFlight.add(request);
    releaseOnClose(request, reply);
    done();
  });

  // Release when the response starts: a download or a live stream may take an hour to end.
  app.addHook('onSend', (request, _reply, _payload, done) => {
    release(request);
    done();
  });
}
