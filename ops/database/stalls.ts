// A hung Postgres, or a silently lost connection, raises no error: its queries would wait for ever. A timeout
// on every query would also end migrations and rebuilds. So when a query has had no answer for a while, a new
// connection asks the server whether it is still working on that query.
import { Socket } from 'node:net';
import pg from 'pg';
import type { Logger } from 'pino';

const LOOK_EVERY_MS = 500;
const SILENT_LOOKS = 3;
const ANSWER_MS = 2500;

/** A client that brings its own socket, so that its traffic can be counted. */
export class WatchedClient extends pg.Client {
  readonly socket: Socket;
  /** The pid of its backend on the server. */
  pid: number | undefined;
  #bytesSentWhenIdle = 0;

  constructor(config?: pg.ClientConfig) {
    const socket = new Socket();
    super({ ...config, stream: () => socket });
    this.socket = socket;
    this.on('drain', () => {
      this.#bytesSentWhenIdle = socket.bytesWritten;
    });
  }

  get awaitsAnswer(): boolean {
    return this.socket.bytesWritten > this.#bytesSentWhenIdle;
  }
}

/** The pids of the backends that are not waiting for their client, or `unknown` if the server refuses. */
async function activeBackends(config: pg.ClientConfig): Promise<number[] | 'unknown' | 'no answer'> {
  const client = new pg.Client({ ...config, connectionTimeoutMillis: ANSWER_MS, query_timeout: ANSWER_MS });
  client.on('error', () => {});
  try {
    await client.connect();
    const { rows } = await client.query<{ pid: number }>(`
      select pid from pg_stat_activity
      where wait_event_type is distinct from 'Client' or state_change > now() - interval '1 second'`);
    return rows.map(({ pid }) => pid);
  } catch (error) {
    return error instanceof pg.DatabaseError ? 'unknown' : 'no answer';
  } finally {
    client.end().catch(() => {});
  }
}

interface StallWatch {
  /** Call it with each new connection. */
  watch(client: pg.ClientBase): Promise<void>;
  stop(): void;
}

/** Closes stalled connections, so that their queries fail as in any outage. */
export function watchForStalls(config: pg.ClientConfig, logger: Logger): StallWatch {
  const heard = new Map<WatchedClient, { bytes: number; silentLooks: number }>();

  function silent(): WatchedClient[] {
    for (const [client, last] of heard) {
      const bytes = client.socket.bytesRead;
      if (!client.awaitsAnswer || bytes !== last.bytes) heard.set(client, { bytes, silentLooks: 0 });
    }
    return [...heard].filter(([, { silentLooks }]) => silentLooks >= SILENT_LOOKS).map(([client]) => client);
  }

  async function cut(): Promise<void> {
    const working = await activeBackends(config);
    // Checked again, since an answer may have come in the meantime.
    const waiting = silent();
    for (const last of heard.values()) last.silentLooks = 0;
    if (working === 'unknown' || waiting.length === 0) return;
    const stalled =
      working === 'no answer'
        ? [...heard.keys()]
        : waiting.filter(({ pid }) => !pid || !working.includes(pid));
    if (stalled.length > 0) logger.warn({ connections: stalled.length }, 'the database is not answering');
    for (const { socket } of stalled) socket.destroy();
  }

  let asking = false;
  const timer = setInterval(async () => {
    if (asking) return;
    for (const last of heard.values()) last.silentLooks++;
    if (silent().length === 0) return;
    asking = true;
    await cut();
    asking = false;
  }, LOOK_EVERY_MS).unref();

  return {
    async watch(client): Promise<void> {
      if (!(client instanceof WatchedClient)) return;
      heard.set(client, { bytes: 0, silentLooks: 0 });
      client.once('end', () => heard.delete(client));
      client.pid = (await client.query<{ pid: number }>('select pg_backend_pid() as pid')).rows[0]?.pid;
    },
    stop: () => clearInterval(timer),
  };
}
