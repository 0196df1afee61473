// A Postgres that hangs, or a connection that a network has silently lost, reports nothing: its queries would
// wait for ever. A time limit on every query would end migrations and rebuilds too. So when a query has had no
// answer for a while, a new connection asks the server whether it is working on it.
import type { Socket } from 'node:net';
import pg from 'pg';
import type { Logger } from 'pino';

const LOOK_EVERY_MS = 500;
const SILENT_LOOKS = 3;
const ANSWER_MS = 2500;

/** What the driver knows of a connection, and its types leave out. */
interface Wire {
  processID: number;
  readyForQuery: boolean;
  connection: { stream: Socket };
}

const wireOf = (client: pg.ClientBase): Wire => client as unknown as Wire;

/** The server's processes that are not waiting for us; `unknown` if it answers but cannot say. */
async function askWhoWorks(pool: pg.Pool): Promise<number[] | 'unknown' | 'no answer'> {
  const client = new pg.Client({
    ...pool.options,
    connectionTimeoutMillis: ANSWER_MS,
    query_timeout: ANSWER_MS,
  });
  client.on('error', () => {});
  try {
    await client.connect();
    const { rows } = await client.query<{ own: number; working: number[] }>(`
      select pg_backend_pid() as own, array_agg(pid) as working from pg_stat_activity
      where wait_event_type is distinct from 'Client' or state_change > now() - interval '1 second'`);
    // A proxy gives out process ids of its own.
    return rows[0]?.own === wireOf(client).processID ? rows[0].working : 'unknown';
  } catch (error) {
    return error instanceof pg.DatabaseError ? 'unknown' : 'no answer';
  } finally {
    client.end().catch(() => {});
  }
}

/** Closes the pool's stalled connections, so that their queries fail as in any outage, until told to stop. */
export function cutStalls(pool: pg.Pool, logger: Logger): () => void {
  const heard = new Map<Wire, { bytes: number; silentLooks: number }>();
  pool.on('connect', (client) => heard.set(wireOf(client), { bytes: 0, silentLooks: 0 }));
  pool.on('remove', (client) => heard.delete(wireOf(client)));

  function silent(): Wire[] {
    for (const [wire, last] of heard) {
      const bytes = wire.connection.stream.bytesRead;
      if (wire.readyForQuery || bytes !== last.bytes) heard.set(wire, { bytes, silentLooks: 0 });
    }
    return [...heard].filter(([, { silentLooks }]) => silentLooks >= SILENT_LOOKS).map(([wire]) => wire);
  }

  async function cut(): Promise<void> {
    const working = await askWhoWorks(pool);
    // Looked at again, since an answer may have come in the meantime.
    const waiting = silent();
    for (const last of heard.values()) last.silentLooks = 0;
    if (working === 'unknown' || waiting.length === 0) return;
    const stalled =
      working === 'no answer'
        ? [...heard.keys()]
        : waiting.filter(({ processID }) => !working.includes(processID));
    if (stalled.length > 0) logger.warn({ connections: stalled.length }, 'the database is not answering');
    for (const wire of stalled) wire.connection.stream.destroy();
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
  return () => clearInterval(timer);
}
