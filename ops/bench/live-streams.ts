import { Client } from 'undici';

interface LiveStreams {
  /** Closes them, and throws unless each stayed open and was told of a contract. */
  close(): Promise<void>;
}

/** Opens a live stream for each token, as a browser does. It only listens, and reads nothing again. */
export async function openLiveStreams(url: string, tokens: readonly string[]): Promise<LiveStreams> {
  const streams = await Promise.all(
    tokens.map(async (authorization) => {
      const connection = new Client(url);
      const { body } = await connection.request({
        method: 'GET',
        path: '/api/live',
        headers: { authorization },
      });
      const stream = { connection, body, hasHeard: false };
      body.on('error', () => {});
      body.on('data', (chunk: Buffer) => {
        stream.hasHeard ||= chunk.includes('"contract_ids":["');
      });
      return stream;
    }),
  );
  return {
    async close(): Promise<void> {
      const deaf = streams.filter(({ body, hasHeard }) => body.destroyed || !hasHeard);
      await Promise.all(streams.map(({ connection }) => connection.destroy()));
      if (deaf.length > 0) throw new Error(`${deaf.length} live streams ended or heard nothing.`);
    },
  };
}
