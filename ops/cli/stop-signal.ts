/** Call before opening the stores: an unhandled signal would leave the private Postgres running. */
export function listenForStop(): AbortSignal {
  const stop = new AbortController();
  // Not `once`: npm forwards the Ctrl-C that the terminal already sent, which would abort the shutdown.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop.abort());
  return stop.signal;
}
