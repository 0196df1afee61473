import pino, { type DestinationStream, type Logger } from 'pino';

/** A driver's error carries the values of its query, and a request's error its headers: those are left out. */
function describe(error: unknown): unknown {
  if (!(error instanceof Error)) return String(error);
  const code = 'code' in error ? error.code : undefined;
  const cause = error.cause === undefined ? undefined : describe(error.cause);
  return { type: error.constructor.name, message: error.message, code, stack: error.stack, cause };
}

/** Lines of JSON on standard error, which leaves standard output to what a command has to say. */
export function createLogger(level: string, destination: DestinationStream = pino.destination(2)): Logger {
  return pino(
    { level, timestamp: pino.stdTimeFunctions.isoTime, serializers: { err: describe } },
    destination,
  );
}
