// Reads and edits a contract in turn until it is told to stop, and times each request. It has a thread of its own,
// so that the benchmark's handling of large files does not count as a wait.
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { Client } from 'undici';

/** Short, so that no pause of the server falls between two requests. */
const PAUSE_MS = 5;

/** @type {{ url: string, token: string }} */
const { url, token } = workerData;
const connection = new Client(url);
/** @type {string | null} */
let contract_id = null;
let sale_price = 400_000;

/** @returns {Promise<void>} */
async function watch() {
  /** @type {import('./bystander.ts').Wait[]} */
  const waits = [];
  const began = performance.now();
  while (contract_id) {
    const requests = /** @type {const} */ ([
      ['read', { method: 'GET', path: `/api/contract?contract_id=${contract_id}` }],
      [
        'write',
        {
          method: 'PATCH',
          path: '/api/contract',
          body: JSON.stringify({ contract_id, sale_price: sale_price++ }),
        },
      ],
    ]);
    for (const [kind, request] of requests) {
      const sent = performance.now();
      const headers = { authorization: token, 'content-type': 'application/json' };
      const { statusCode, body } = await connection.request({ ...request, headers });
      const text = await body.text();
      if (statusCode !== 200) throw new Error(`A ${kind} gave ${statusCode}: ${text}`);
      waits.push({ kind, sentAtMs: sent - began, ms: performance.now() - sent });
      await sleep(PAUSE_MS);
    }
  }
  parentPort?.postMessage(waits);
}

// A contract's id starts it, and null stops it.
parentPort?.on('message', (/** @type {string | null} */ id) => {
  contract_id = id;
  if (id) void watch();
});
