import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A TCP relay on loopback in front of a test's database, which can fail as a server or a network does. */
export async function startRelay(databaseUrl) {
  const target = new URL(databaseUrl);
  const pairs = new Set();
  const server = createServer((near) => {
    const far = connect(Number(target.port || 5432), target.hostname);
    const pair = [near, far];
    pairs.add(pair);
    for (const socket of pair) {
      socket.on('error', () => {});
      socket.on('close', () => {
        for (const end of pair) end.destroy();
        pairs.delete(pair);
      });
    }
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();

  return {
    url: Object.assign(new URL(databaseUrl), { host: `127.0.0.1:${port}` }).href,
    /** Cuts every connection, and refuses new ones. */
    down() {
      server.close();
      for (const [near] of pairs) near.destroy();
    },
    up: () => once(server.listen(port, '127.0.0.1'), 'listening'),
    /** The open connections stay open and carry nothing more. New ones work. */
    loseConnections() {
      for (const socket of [...pairs].flat()) socket.unpipe().resume();
    },
  };
}
