import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { PassThrough } from 'node:stream';
import Fastify from 'fastify';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import {
  COPIES_OF_JSON,
  MAX_BODY_BYTES_HELD,
  MAX_BODY_BYTES_HELD_FOR_ONE,
  MAX_REQUESTS_IN_FLIGHT,
  shedLoad,
} from './shed-load.ts';

const LARGE = 8 * 1024 * 1024;

let app, port, seen, waiting;
beforeEach(async () => {
  [seen, waiting] = [0, []];
  app = Fastify({ bodyLimit: LARGE, forceCloseConnections: true });
  app.addHook('onRequest', async (request) => {
    request.caller = request.headers.from && { email: request.headers.from };
  });
  shedLoad(app);
  app.addHook('preParsing', async () => void seen++);
  app.get('/slow', () => new Promise((resolve) => waiting.push(resolve)));
  app.get('/live', (_request, reply) => reply.send(new PassThrough()));
  app.post('/quick', async () => 'done');
  app.post('/upload', { config: { streamsBody: true } }, async () => 'done');
  port = new URL(await app.listen({ host: '127.0.0.1', port: 0 })).port;
});
afterEach(() => app.close());

const post = (from, bytes, url = '/quick') =>
  app.inject({
    method: 'POST',
    url,
    headers: { from, 'content-type': 'text/plain' },
    body: 'x'.repeat(bytes),
  });

/** Announces large bodies, and never sends them. */
async function announce(from, bytes, length = { 'content-length': LARGE }) {
  const expected = seen + bytes / LARGE;
  const requests = Array.from({ length: bytes / LARGE }, () => {
    const headers = { from, 'content-type': 'text/plain', ...length };
    const request = httpRequest({ host: '127.0.0.1', port, method: 'POST', path: '/quick', headers });
    request.on('error', () => {}).flushHeaders();
    return request;
  });
  await vi.waitFor(() => expect(seen).toBe(expected), 20_000);
  return requests;
}

test('one request more than the process can work on gets 503, until one of the others is answered', async () => {
  const replies = Array.from({ length: MAX_REQUESTS_IN_FLIGHT }, () =>
    app.inject('/slow').then((reply) => reply),
  );
  await vi.waitFor(() => expect(waiting).toHaveLength(MAX_REQUESTS_IN_FLIGHT), 20_000);
  const refused = await post('ann', 1);
  expect([refused.statusCode, refused.headers['retry-after']]).toEqual([503, '1']);
  expect(refused.json().error).toMatch(/busy/);

  waiting[0]('done');
  await Promise.race(replies);
  expect((await post('ann', 1)).statusCode).toBe(200);
});

test('a reply that lasts keeps no place', async () => {
  for (let count = 0; count < MAX_REQUESTS_IN_FLIGHT; count++) app.inject('/live', () => {});
  await vi.waitFor(() => expect(seen).toBe(MAX_REQUESTS_IN_FLIGHT), 20_000);
  expect((await post('ann', 1)).statusCode).toBe(200);
});

test("one sender's large bodies fill only their own share, which they get back by leaving", async () => {
  const requests = await announce('ann', MAX_BODY_BYTES_HELD_FOR_ONE, { 'transfer-encoding': 'chunked' });
  expect((await post('ann', 100_000)).statusCode).toBe(503);
  expect((await post('bob', 100_000)).statusCode).toBe(200);

  await once(requests[0].destroy(), 'error');
  await vi.waitFor(async () => expect((await post('ann', 100_000)).statusCode).toBe(200), 20_000);
});

test('a JSON body takes the room of all its copies', async () => {
  await announce('ann', LARGE, {
    'content-length': LARGE,
    'content-type': 'application/json; charset=utf-8',
  });
  await announce('ann', MAX_BODY_BYTES_HELD_FOR_ONE - COPIES_OF_JSON * LARGE);
  expect((await post('ann', 100_000)).statusCode).toBe(503);
});

test('when large bodies fill the whole room, small ones and uploads still get through', async () => {
  for (let held = 0; held < MAX_BODY_BYTES_HELD; held += LARGE) await announce(`sender-${held}`, LARGE);
  expect((await post('bob', 100_000)).statusCode).toBe(503);
  expect((await post('bob', 60_000)).statusCode).toBe(200);
  expect((await post('bob', 100_000, '/upload')).statusCode).toBe(200);
});
