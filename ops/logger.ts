import pino, { type DestinationStream, type Logger } from 'pino';

/** Keeps only safe fields: a driver's error holds query values, and a request's error holds headers. */
function describe(error: unknown): unknown {
  if (!(error instanceof Error)) return String(error);
  const code = 'code' in error ? error.code : undefined;
  const cause = error.cause === undefined ? undefined : describe(error.cause);
  return { type: error.constructor.name, message: error.message, code, stack: error.stack, cause };
}

/** Logs JSON lines to standard error, leaving standard output for a command's results. */
export function createLogger(
  level: string,
  destination: DestinationStream = pino.destination({ dest: 2, sync: true }),
): Logger {
  return pino(
    { level, timestamp: pino.stdTimeFunctions.isoTime, serializers: { err: describe } },
    destination,
  );
}
