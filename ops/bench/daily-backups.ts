import { randomBytes, randomUUID } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { ContractSummary } from '#command-api/contracts/schemas.ts';
import type { List } from '#command-api/http/schemas.ts';
import { systemClock } from '#event-store/clock.ts';
import { dailyBackups } from '../backup/daily.ts';
import { createLogger } from '../logger.ts';
import { readSettings } from '../settings/settings.ts';
import { openDocumentStore } from '../wiring/document-store.ts';
import { ask } from './load.ts';
import { agentEmail } from './office.ts';
import { PRODUCT, startServing } from './processes.ts';
import { type Row, ratio } from './results.ts';
import { signIn } from './sign-in.ts';
import { type Site, untilNumbered } from './site.ts';

const DOCUMENTS = 300;
const NEW_DOCUMENTS = 10;
const DOCUMENT_BYTES = 200_000;
const DAY_MS = 86_400_000;
/** The tables, the lists of shared copies and about one run of the log fit in this. The whole log does not. */
const OTHER_GROWTH_KB = 300;

const bytes = (count: number): string => `${count.toLocaleString('en-US')} bytes`;

const sizeOf = (folder: string): number =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => statSync(join(folder, name)))
    .reduce((sum, found) => sum + (found.isFile() ? found.size : 0), 0);

/** Made-up documents of random bytes, which compress as little as scans do. */
async function upload(url: string, count: number): Promise<void> {
  const token = await signIn(url, agentEmail(0));
  const path = '/api/contracts?status=Pending';
  const { Items } = await ask<List<ContractSummary>>(url, { method: 'GET', path, token });
  await pLimit(2).map(Array(count).keys(), async (index) => {
    const contract_id = Items[index % Items.length]?.contract_id;
    const reply = await fetch(
      `${url}/api/contract/document?contract_id=${contract_id}&name=${randomUUID()}.bin`,
      {
        method: 'POST',
        headers: { authorization: token, 'content-type': 'application/octet-stream' },
        body: randomBytes(DOCUMENT_BYTES),
      },
    );
    const said = await reply.text();
    if (!reply.ok) throw new Error(`An upload gave ${reply.status}: ${said}`);
  });
}

/** Runs the worker's own job on two days, with some uploads in between, and weighs its folder. */
export async function measureDailyBackups({ env, stores, contracts }: Site, folder: string): Promise<Row[]> {
  const settings = readSettings(env);
  let now = Date.parse(systemClock());
  const job = dailyBackups(
    {
      ...stores,
      documents: await openDocumentStore(settings),
      settings,
      clock: () => new Date(now).toISOString(),
    },
    { folder, keep: 2 },
    createLogger('warn'),
  );
  const { url, stop } = await startServing(PRODUCT, ['serve'], env);
  async function afterDay(uploads: number): Promise<number> {
    await upload(url, uploads);
    now += DAY_MS;
    await job.run(new AbortController().signal);
    return sizeOf(folder);
  }
  try {
    await untilNumbered(stores.db);
    const first = await afterDay(DOCUMENTS);
    const growth = (await afterDay(NEW_DOCUMENTS)) - first;
    const changed = NEW_DOCUMENTS * DOCUMENT_BYTES;
    const from = [
      `${bytes(growth)} after ${bytes(first)} on the first day`,
      `${bytes(changed)} of documents were new`,
      `the other ${bytes(growth - changed)} are the tables, the lists and the log's end, on ${contracts} contracts`,
    ];
    return [
      ratio(
        "Daily backups: the second day's growth beyond its new documents",
        (growth - changed) / 1000,
        from.join('; '),
        { atMost: OTHER_GROWTH_KB },
        ' kB',
      ),
    ];
  } finally {
    await stop();
  }
}
