/** Call before opening the stores: a signal that finds no listener leaves the private Postgres running. */
export function listenForStop(): AbortSignal {
  const stop = new AbortController();
  // The listeners stay: npm passes on the Ctrl-C that the terminal has already sent, and that must not cut
  // the stop short.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop.abort());
  return stop.signal;
}
