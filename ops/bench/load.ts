import { Client, type Dispatcher } from 'undici';

export type Call = Pick<Dispatcher.DispatchOptions, 'method' | 'path'> & { token: string; body?: string };

export type Work = (client: number) => Call;

export interface Measured {
  perSecond: number;
  medianMs: number;
  p95Ms: number;
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((one, other) => one - other)[Math.floor(values.length * share)] ?? Number.NaN;
}

/** Any error status ends the benchmark, since fast refusals would inflate the result. */
async function send(connection: Client, { token, ...call }: Call): Promise<ArrayBuffer> {
  const headers = { authorization: token, ...(call.body && { 'content-type': 'application/json' }) };
  const { statusCode, body } = await connection.request({ ...call, headers });
  if (statusCode >= 300)
    throw new Error(`${call.method} ${call.path} gave ${statusCode}: ${await body.text()}`);
  return body.arrayBuffer();
}

export async function ask<Reply>(url: string, call: Call): Promise<Reply> {
  const connection = new Client(url);
  try {
    return JSON.parse(Buffer.from(await send(connection, call)).toString());
  } finally {
    await connection.close();
  }
}

/** Each client has a connection of its own, and sends its next call when the last is answered. */
export async function measure(
  { url, work }: Contender,
  clients: number,
  { seconds = Infinity, calls = Infinity }: { seconds?: number; calls?: number },
): Promise<Measured> {
  const began = performance.now();
  let left = calls;
  const times: number[] = [];
  async function keepAsking(client: number): Promise<void> {
    const connection = new Client(url);
    for (
      let sent = performance.now();
      sent < began + seconds * 1000 && left-- > 0;
      sent = performance.now()
    ) {
      await send(connection, work(client));
      times.push(performance.now() - sent);
    }
    await connection.close();
  }
  await Promise.all(Array.from({ length: clients }, (_, client) => keepAsking(client)));
  const perSecond = (times.length * 1000) / (performance.now() - began);
  return { perSecond, medianMs: percentile(times, 0.5), p95Ms: percentile(times, 0.95) };
}

export interface Contender {
  url: string;
  work: Work;
}

export interface Rounds {
  clients: number;
  seconds: number;
  rounds: number;
}

/** Runs the contenders alternately, after a warm-up round, and returns each one's median round. */
export async function compare<Name extends string>(
  contenders: Record<Name, Contender>,
  { clients, seconds, rounds }: Rounds,
): Promise<Record<Name, Measured>> {
  const runs = Object.entries<Contender>(contenders).map(([name, contender]) => ({
    name,
    ...contender,
    results: [] as Measured[],
  }));
  for (let round = 0; round <= rounds; round++) {
    for (const run of runs) {
      const result = await measure(run, clients, { seconds });
      if (round > 0) run.results.push(result);
    }
  }
  const medians = runs.map(({ name, results }) => {
    const middle = (figure: keyof Measured): number =>
      percentile(
        results.map((result) => result[figure]),
        0.5,
      );
    return [name, { perSecond: middle('perSecond'), medianMs: middle('medianMs'), p95Ms: middle('p95Ms') }];
  });
  return Object.fromEntries(medians);
}
