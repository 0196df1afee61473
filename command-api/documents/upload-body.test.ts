import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CutOff } from '#workers/documents/faults.ts';
import { bodyOf } from './upload-body.ts';

/** Sends the first half of a body. The socket's two minutes of patience pass in `patienceMs`. */
async function beginUpload(patienceMs) {
  const server = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  const client = connect(server.address().port, '127.0.0.1').resume();
  client.write('POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 4\r\n\r\nab');
  const [request] = await once(server, 'request');
  const setTimeout = request.socket.setTimeout.bind(request.socket);
  const asked = vi
    .spyOn(request.socket, 'setTimeout')
    .mockImplementation((ms) => setTimeout(ms && patienceMs));
  return { client, asked, body: buffer(bodyOf(request)) };
}

test('an upload that goes on within two minutes is read whole, and the wait for its answer is not limited', async () => {
  const { client, asked, body } = await beginUpload(50_000);
  client.write('cd');
  expect(String(await body)).toBe('abcd');
  expect(asked.mock.calls).toEqual([[120_000], [0]]);
});

test('one that stays silent for longer is cut off', async () => {
  const { client, body } = await beginUpload(20);
  await Promise.all([expect(body).rejects.toThrow(CutOff), once(client, 'close')]);
});
