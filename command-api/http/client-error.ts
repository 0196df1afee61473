import { STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';

const ANSWERS: Record<string, [number, string]> = {
  HPE_HEADER_OVERFLOW: [413, "The request's address and headers are too large."],
  ERR_HTTP_REQUEST_TIMEOUT: [408, 'The request took too long to arrive.'],
};

/**
 * Answers requests that Node rejects before routing. Fastify's default response has another shape, and lacks
 * `Connection: close`, so a client would lose its next request on that connection.
 */
export function answerClientError({ code = '' }: { code?: string }, socket: Socket): void {
  const [status, error] = ANSWERS[code] ?? [400, 'The request could not be read.'];
  const body = JSON.stringify({ error });
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    'Connection: close',
    'Content-Type: application/json',
    `Content-Length: ${Buffer.byteLength(body)}`,
  ];
  if (socket.writable) socket.write(`${head.join('\r\n')}\r\n\r\n${body}`);
  socket.destroy();
}
