import { setTimeout as pause } from 'node:timers/promises';
import { sql } from 'kysely';
import pLimit from 'p-limit';
import type { Task } from '#command-api/daily-work/schemas.ts';
import type { List } from '#command-api/http/schemas.ts';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import { LOG_START } from '#event-store/event-store.ts';
import { prepareViews } from '#projections/runner/prepare-views.ts';
import { unlessAway } from '#projections/runner/upgrade/away.ts';
import { say } from '../cli/console.ts';
import { releaseName } from '../database/presence.ts';
import { useLocalPostgres } from '../local-postgres/local-postgres.ts';
import { createLogger } from '../logger.ts';
import { readSettings } from '../settings/settings.ts';
import { MIGRATIONS, VIEWS } from '../wiring/schema.ts';
import { connectStores, type Stores } from '../wiring/stores.ts';
import { createBaselineTables, fillBaseline } from './baseline.ts';
import { ask } from './load.ts';
import { agentEmail, CONTRACTS_PER_AGENT } from './office.ts';
import { BENCH, type Environment, PRODUCT, startServing } from './processes.ts';
import { seed } from './seed.ts';
import { signIn } from './sign-in.ts';

/** One size of office, on a Postgres of its own with the product's usual settings. */
export interface Site {
  contracts: number;
  env: Environment;
  stores: Stores;
}

/** Seeds the folder, unless an earlier run has. */
export async function openSite(
  folder: string,
  contracts: number,
  today: CalendarDate,
  atEnd: (close: () => Promise<void>) => void,
): Promise<Site> {
  const postgres = await useLocalPostgres(folder, () => {});
  atEnd(postgres.release);
  const env = {
    DATA_DIR: folder,
    DATABASE_URL: postgres.url,
    PORT: '0',
    REMINDERS: 'off',
    BACKUPS: 'off',
    DAILY_SEALS: 'off',
    RATE_LIMIT_PER_MINUTE: '1000000',
  };
  const stores = await connectStores(
    readSettings(env),
    createLogger('warn'),
    say,
    releaseName(MIGRATIONS, VIEWS),
  );
  atEnd(stores.close);
  if ((await stores.store.head()) === LOG_START) {
    say(`Seeding ${contracts} contracts`);
    await seed(stores, contracts / CONTRACTS_PER_AGENT, today);
    await sql`vacuum analyze events`.execute(stores.db);
  }
  await prepareViews(stores.db, stores.store, VIEWS);
  return { contracts, env, stores };
}

/** A server gives the seeded contracts their file numbers when it first starts, after it has rebuilt any changed views. */
export async function untilNumbered(db: Stores['db']): Promise<void> {
  const unnumbered = sql`select from contract_summaries where brokerage_id is not null and file_number is null limit 1`;
  while ((await unlessAway(unnumbered.execute(db)))?.rows.length !== 0) await pause(200);
}

export interface Agent {
  token: string;
  /** The tasks of their open contracts. */
  tasks: Task[];
}

export interface Servers {
  product: string;
  baseline: string;
  agents: Agent[];
  stop(): Promise<void>;
}

/** Serves the product, and beside it the baseline with a copy of all that the product lists. */
export async function serve({ contracts, env, stores: { db, pool } }: Site): Promise<Servers> {
  const product = await startServing(PRODUCT, ['serve'], env);
  await createBaselineTables(pool);
  async function enter(agent: number): Promise<Agent> {
    const token = await signIn(product.url, agentEmail(agent));
    const all = async <Item>(path: string): Promise<Item[]> =>
      (await ask<List<Item>>(product.url, { method: 'GET', path: `/api/${path}?limit=1000`, token })).Items;
    const tasks = await all<Task>('tasks');
    await fillBaseline(pool, 'steps', tasks);
    await fillBaseline(pool, 'contracts', await all('contracts'));
    return { token, tasks };
  }
  await untilNumbered(db);
  const agents = await pLimit(4).map(
    Array.from({ length: contracts / CONTRACTS_PER_AGENT }, (_, agent) => agent),
    enter,
  );
  await sql`vacuum analyze`.execute(db);
  await sql`checkpoint`.execute(db);
  const baseline = await startServing(BENCH, ['baseline'], env);
  return {
    product: product.url,
    baseline: baseline.url,
    agents,
    stop: async () => void (await Promise.all([product.stop(), baseline.stop()])),
  };
}
