import pg from 'pg';

interface Listener {
  onSignal(payload: string): void;
  /** Signals will arrive from now on. Any sent before this were missed. */
  onListening?(): void;
  /** Signals are being missed until the next `onListening`. */
  onLost?(): void;
}

const RECONNECT_MS = 500;
const HEARTBEAT_MS = 2000;

/** Follows a NOTIFY channel on a connection of its own, coming back after any drop or stall, until stopped. */
export function listen(pool: pg.Pool, channel: string, listener: Listener): () => void {
  let stopped = false;
  let timer: NodeJS.Timeout | undefined;
  let hangUp: (() => void) | undefined;

  function open(): void {
    const client = new pg.Client({ ...pool.options, query_timeout: HEARTBEAT_MS });
    let ended = false;
    const end = (): void => {
      if (ended) return;
      ended = true;
      clearTimeout(timer);
      client.end().catch(() => {});
      if (stopped) return;
      listener.onLost?.();
      timer = setTimeout(open, RECONNECT_MS);
    };
    // A stalled connection raises no error, so poll it.
    const heartbeat = (): void => {
      if (!ended) timer = setTimeout(() => client.query('select 1').then(heartbeat, end), HEARTBEAT_MS);
    };
    hangUp = end;
    client.on('error', end).on('end', end);
    client.on('notification', ({ payload }) => listener.onSignal(payload ?? ''));
    client
      .connect()
      .then(() => client.query(`listen ${client.escapeIdentifier(channel)}`))
      .then(() => {
        if (!ended) listener.onListening?.();
        heartbeat();
      }, end);
  }

  open();
  return () => {
    stopped = true;
    clearTimeout(timer);
    hangUp?.();
  };
}
