import { setTimeout as sleep } from 'node:timers/promises';
import { addDays } from '#domain/calendar/dates.ts';
import { percentile } from './load.ts';
import { figure, type Row, ratio } from './results.ts';

const ROWS = 10_000;
const IDLE_SAMPLES = 50;
const PAUSE_MS = 100;

function madeUpFile(rows: number): string {
  // A unique street name lets the benchmark run again on the same data.
  const street = `Sample ${Date.now().toString(36)} Rd`;
  const typed = (date: string): string =>
    `${Number(date.slice(5, 7))}/${Number(date.slice(8))}/${date.slice(2, 4)}`;
  const lines = Array.from({ length: rows }, (_, n) => {
    const accepted = addDays('2027-01-04', n % 365);
    const dates = `${typed(accepted)},${typed(addDays(accepted, 30 + (n % 15)))}`;
    return `"${n + 1} ${street}, Mesa, AZ 85201",${dates},"$${300 + (n % 600)},000",Buyer ${n},buyer${n}@example.com,Seller ${n}`;
  });
  return ['Property,Accepted,COE,Purchase Price,Buyer,Buyer E-mail,Seller', ...lines].join('\r\n');
}

/** Imports made-up rows as the token's user, while the user of `otherToken` goes on working. */
export async function measureImport(url: string, token: string, otherToken: string): Promise<Row[]> {
  async function call(as: string, method: string, path: string, body?: string | object): Promise<string> {
    const isFile = typeof body === 'string';
    const response = await fetch(`${url}/api${path}`, {
      method,
      headers: {
        authorization: as,
        'content-type': isFile ? 'application/octet-stream' : 'application/json',
      },
      body: isFile ? body : body && JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} gave ${response.status}: ${text}`);
    return text;
  }

  const { contract_id }: { contract_id: string } = JSON.parse(
    await call(otherToken, 'POST', '/contract', {
      address: '1 Example Ave',
      city: 'Tempe',
      state: 'AZ',
      zipcode: '85281',
      contract_acceptance_date: '2027-01-04',
      closing_date: '2027-02-05',
    }),
  );
  let price = 400_000;

  async function workWhile(goesOn: (samples: number) => boolean): Promise<number[]> {
    const times: number[] = [];
    do {
      for (const [method, path, body] of [
        ['GET', `/contract?contract_id=${contract_id}`, undefined],
        ['PATCH', '/contract', { contract_id, sale_price: ++price }],
      ] as const) {
        const started = performance.now();
        await call(otherToken, method, path, body);
        times.push(performance.now() - started);
      }
      await sleep(PAUSE_MS);
    } while (goesOn(times.length));
    return times;
  }

  const idle = await workWhile((samples) => samples < IDLE_SAMPLES);
  const file = madeUpFile(ROWS);
  const started = performance.now();
  let seconds = 0;
  const [reply, during] = await Promise.all([
    call(token, 'POST', '/import', file).finally(() => {
      seconds = (performance.now() - started) / 1000;
    }),
    workWhile(() => seconds === 0),
  ]);
  const { imported }: { imported: number } = JSON.parse(reply);
  if (imported !== ROWS) throw new Error(`Only ${imported} of ${ROWS} rows were imported.`);
  const [quiet, busy] = [percentile(idle, 0.95), percentile(during, 0.95)];
  return [
    ratio('Import of 10,000 rows', seconds, `${figure(ROWS / seconds)} rows/s`, { atMost: 30 }, ' s'),
    ratio(
      "Another user's p95 during it, of that before",
      busy / quiet,
      `${figure(busy)} ms against ${figure(quiet)} ms`,
      {},
    ),
  ];
}
