import { PassThrough } from 'node:stream';
import { z } from 'zod';
import { refuse } from '#domain/decision.ts';
import { RequestRefused } from '#workers/errors.ts';
import type { Dependencies } from '../../dependencies.ts';
import { allowanceOf } from '../../http/actor.ts';
import type { Api } from '../../http/api.ts';
import { startHub } from './hub.ts';

export const MAX_STREAMS_PER_PERSON = 20;
/** Proxies close idle connections, and a browser needs heartbeats to detect a dead one. */
const HEARTBEAT_MS = 15_000;

const TOO_MANY = refuse('too-many', `At most ${MAX_STREAMS_PER_PERSON} windows can follow changes at once`);

export function liveRoutes(api: Api, deps: Dependencies): void {
  const { logger } = deps;
  const hub = startHub(deps, logger);
  const streamsOf = new Map<string, Set<PassThrough>>();

  // The browser subscribes from the position in its first response, so it misses no change in between.
  api.addHook('onRequest', (request, reply, done) => {
    if (request.caller) reply.header('log-position', deps.views.position());
    done();
  });

  api.addHook('preClose', async () => {
    for (const streams of streamsOf.values()) for (const stream of streams) stream.end();
    await hub.stop();
  });

  api.get(
    '/live',
    {
      exposeHeadRoute: false,
      config: { key: 'read' },
      schema: {
        tags: ['Contracts'],
        summary: 'Server-sent events that say when something has changed that the caller may see',
        description:
          'Each holds `{contract_ids, everything, access_ended}`. With `everything`, read all data again. The stream ends with the token or key, or after `access_ended`.',
        headers: z.object({
          'last-event-id': z
            .string()
            .max(100, 'Last-Event-ID is not one that this server gave')
            .optional()
            .describe("Resumes after an event's id, or after the Log-Position header of any reply"),
        }),
        produces: ['text/event-stream'],
      },
    },
    async (request, reply) => {
      const { email } = request.caller;
      const allowance = allowanceOf(request.caller);
      await deps.views.refresh();
      const streams = streamsOf.get(allowance) ?? new Set();
      if (streams.size >= MAX_STREAMS_PER_PERSON) throw new RequestRefused(TOO_MANY);
      const stream = new PassThrough();
      streamsOf.set(allowance, streams.add(stream));

      let sent = Promise.resolve();
      /** Writes in order, while the session is valid. A slow client is disconnected, and then resumes. */
      function send(text: string, isLast = false): void {
        sent = sent
          .then(() => api.authenticate(request))
          .then(
            () => {
              if (!stream.writable) return;
              if (!stream.write(text)) stream.destroy();
              else if (isLast) stream.end();
            },
            () => void stream.end(),
          );
      }

      const heartbeat = setInterval(() => send(':\n\n'), HEARTBEAT_MS);
      const leave = hub.join(
        {
          email,
          hear: (notice, id) => send(`id: ${id}\ndata: ${JSON.stringify(notice)}\n\n`, notice.access_ended),
        },
        request.headers['last-event-id'],
      );
      stream.once('close', () => {
        clearInterval(heartbeat);
        leave();
        streams.delete(stream);
        if (streams.size === 0) streamsOf.delete(allowance);
      });
      if (request.raw.socket.destroyed) stream.destroy();
      else stream.write(':\n\n');
      return reply.type('text/event-stream').header('x-accel-buffering', 'no').send(stream);
    },
  );
}
