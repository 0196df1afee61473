import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { onTestFinished } from 'vitest';

/**
 * A webhook's receiver on loopback, which checks each request with the standard library. Set `answer` to a status,
 * or to a function of the response. It lasts as long as the current test.
 */
export async function startReceiver() {
  const receiver = {
    url: '',
    secret: '',
    answer: 200,
    connections: 0,
    /** Every request, whatever the answer. */
    requests: [],
    types: () => receiver.requests.map(({ payload }) => payload.type),
    /** Adds the webhook as `user`, and gives its id. */
    async subscribe(user, fields = {}) {
      const { status, body } = await user.post('/webhooks', { url: receiver.url, ...fields });
      if (status !== 201) throw new Error(JSON.stringify(body));
      receiver.secret = body.secret;
      return body.webhook_id;
    },
  };
  const server = createServer(async (request, response) => {
    const { headers, url } = request;
    const payload = new Webhook(receiver.secret).verify(await text(request), headers);
    receiver.requests.push({ id: headers['webhook-id'], url, payload });
    if (typeof receiver.answer === 'function') receiver.answer(response);
    else response.writeHead(receiver.answer).end();
  }).on('connection', () => receiver.connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  receiver.url = `http://127.0.0.1:${server.address().port}/hooks?token=made-up`;
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return receiver;
}

/** Follows `GET /events` to its end, and gives the entries with the cursor to go on from. */
export async function readFeed(client, cursor?, limit = 100) {
  const entries = [];
  let rewound = false;
  for (;;) {
    const { status, body } = await client.get('/events', { limit, ...(cursor && { cursor }) });
    if (status !== 200) throw new Error(JSON.stringify(body));
    entries.push(...body.Items);
    rewound ||= body.rewound;
    if (!body.next) return { entries, ids: entries.map(({ id }) => id), cursor, rewound };
    cursor = body.next;
  }
}
