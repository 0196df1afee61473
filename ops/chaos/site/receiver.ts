import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { findFreePort } from '../../local-postgres/free-port.ts';
import type { Heal } from './relay.ts';

/** A delivery that the receiver accepted, or one whose signature did not verify. */
export interface Posted {
  email: string;
  id: string;
  verified: boolean;
}

/** The receiver of every agent's webhook. It checks each request with the standard library. */
export interface Receiver {
  host: string;
  /** By agent, whose address is the path. */
  secrets: Map<string, string>;
  posted: Posted[];
  /** Answers 503. */
  refuse(): Heal;
  /** Stalls until the fault ends, and then disconnects. */
  hang(): Heal;
  close(): void;
}

function verifies(secret: string, body: string, headers: Record<string, string>): boolean {
  try {
    new Webhook(secret).verify(body, headers);
    return true;
  } catch {
    return false;
  }
}

export async function startReceiver(): Promise<Receiver> {
  const [secrets, posted] = [new Map<string, string>(), [] as Posted[]];
  const keptWaiting: ServerResponse[] = [];
  let state: 'sound' | 'refusing' | 'hanging' = 'sound';

  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    if (state === 'hanging') return void keptWaiting.push(response);
    if (state === 'refusing') return void response.writeHead(503).end();
    const [email, headers] = [request.url?.slice(1) ?? '', request.headers as Record<string, string>];
    posted.push({
      email,
      id: headers['webhook-id'] ?? '',
      verified: verifies(secrets.get(email) ?? '', body, headers),
    });
    response.end();
  });
  const port = await findFreePort();
  await once(server.listen(port, '127.0.0.1'), 'listening');

  function enter(next: typeof state): Heal {
    state = next;
    return () => {
      state = 'sound';
      for (const response of keptWaiting.splice(0)) response.destroy();
    };
  }

  return {
    host: `127.0.0.1:${port}`,
    secrets,
    posted,
    refuse: () => enter('refusing'),
    hang: () => enter('hanging'),
    close: () => server.close().closeAllConnections(),
  };
}
