import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';

/**
 * Calls `revive` whenever the server at `url` may have stopped, until the returned function is called. It
 * holds an idle connection, which closes when the server stops, whichever process started the server.
 */
export function watchServer(url: string, revive: () => Promise<void>): () => Promise<void> {
  const watching = new AbortController();
  const { signal } = watching;

  async function watch(): Promise<void> {
    while (!signal.aborted) {
      await holdConnection(url, signal);
      // The pause keeps a failing server from being started in a tight loop.
      await sleep(500, undefined, { signal }).then(revive, () => {});
    }
  }

  const finished = watch();
  return () => {
    watching.abort();
    return finished;
  };
}

async function holdConnection(url: string, signal: AbortSignal): Promise<void> {
  const client = new pg.Client({
    connectionString: url,
    application_name: 'closing-countdown watch',
    connectionTimeoutMillis: 3000,
  });
  let wake = (): void => {};
  const over = new Promise<void>((resolve) => {
    wake = resolve;
  });
  client.on('error', wake).on('end', wake);
  signal.addEventListener('abort', wake);
  await client.connect().catch(wake);
  await over;
  signal.removeEventListener('abort', wake);
  await client.end();
}
