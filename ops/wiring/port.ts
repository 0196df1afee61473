import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Settings } from '../settings/settings.ts';
import { SetupError } from '../setup-error.ts';

/** `PUBLIC_URL`, or else the address served. */
export function publicUrlOf({
  publicUrl,
  host,
  port,
}: Pick<Settings, 'publicUrl' | 'host' | 'port'>): string {
  if (publicUrl) return publicUrl;
  const name = ['0.0.0.0', '::'].includes(host) ? 'localhost' : host;
  return new URL(`http://${name.includes(':') ? `[${name}]` : name}:${port}`).origin;
}

/** `prefix` is the prefix of the two settings' names, as in `METRICS_PORT`. */
export function cannotListen(
  { code, message }: NodeJS.ErrnoException,
  host: string,
  port: number,
  prefix = '',
): SetupError {
  if (code === 'EADDRINUSE')
    return new SetupError(
      `Port ${port} is already in use. Stop what is using it, or set ${prefix}PORT to another.`,
    );
  if (code === 'EACCES')
    return new SetupError(`This user may not listen on port ${port}. Set ${prefix}PORT to one above 1023.`);
  return new SetupError(
    `${prefix}HOST ${host} cannot be listened on (${code ?? message}). Set it to an address of this machine.`,
  );
}

/**
 * Takes the port before anything slow is started, so that a taken one is reported at once,
 * and answers 503 on it until the app is ready to listen.
 */
export async function holdPort(
  host: string,
  port: number,
): Promise<{ port: number; release(): Promise<void> }> {
  const server = createServer((_request, response) => {
    response.writeHead(503, { 'content-type': 'application/json', 'retry-after': '1', connection: 'close' });
    response.end(JSON.stringify({ error: 'The server is starting. Please try again in a moment.' }));
  });
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw cannotListen(error, host, port);
  });
  return {
    port: (server.address() as AddressInfo).port,
    release: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
