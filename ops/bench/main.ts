import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir, totalmem } from 'node:os';
import { join, resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import { systemClock } from '#event-store/clock.ts';
import { print } from '../cli/console.ts';
import { listenForStop } from '../cli/stop-signal.ts';
import { serveBaseline } from './baseline.ts';
import { measureReading } from './contracts.ts';
import { measureDailyBackups } from './daily-backups.ts';
import { measureDone } from './done.ts';
import { AGENTS_IN_BROKERAGE, CONTRACTS_PER_AGENT } from './office.ts';
import { measurePages } from './pages.ts';
import { measureRequests } from './requests.ts';
import { type Row, TABLE_HEAD, toLine } from './results.ts';
import { openSite, type Site, serve } from './site.ts';
import { measureWaits } from './waits/waits.ts';
import { measureListRebuild, measureWalk } from './walks.ts';

const WALKS = ['rebuild', 'backup', 'verify', 'remind'];
/** The parts that need neither of the two offices. */
const ON_THEIR_OWN = ['daily', 'done', 'lighthouse'];
const PARTS = ['lists', ...WALKS, 'requests', 'waits', ...ON_THEIR_OWN];
const CLIENTS = 16;
const PAGE_VISITS = 3;
const HARDWARE = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.versions.node}`;

interface Options {
  small: number;
  large: number;
  seconds: number;
  rounds: number;
  only: string[];
  keep?: string;
  contracts?: string;
}

const multipleOf =
  (unit: number, least = unit) =>
  (text: string): number => {
    if (Number(text) >= least && Number(text) % unit === 0) return Number(text);
    throw new InvalidArgumentError(`It must be a multiple of ${unit}, from ${least}.`);
  };
const size = multipleOf(CONTRACTS_PER_AGENT, CONTRACTS_PER_AGENT * AGENTS_IN_BROKERAGE);

async function measureAll(
  sites: [Site, Site],
  today: string,
  { only, seconds, rounds }: Options,
): Promise<void> {
  const show = (rows: Row[]): void => print(rows.map(toLine).join('\n'));
  const version = await sites[0].stores.pool.query<{ server_version: string }>('show server_version');
  print(`${HARDWARE}, PostgreSQL ${version.rows[0]?.server_version}\n\n${TABLE_HEAD}`);
  if (only.includes('lists')) show(await measureListRebuild(sites[0], rounds));
  for (const name of WALKS.filter((walk) => only.includes(walk))) show(await measureWalk(name, sites, today));
  if (only.includes('requests')) {
    const [small, large] = [await serve(sites[0]), await serve(sites[1])];
    try {
      show(await measureRequests(small, large, today, { clients: CLIENTS, seconds, rounds }));
    } finally {
      await Promise.all([small.stop(), large.stop()]);
    }
  }
  // Last, since its imports make the smaller office larger.
  if (only.includes('waits')) show(await measureWaits(sites[0], today));
}

async function bench(options: Options): Promise<void> {
  const folder = options.keep
    ? resolve(options.keep)
    : mkdtempSync(join(tmpdir(), 'closing-countdown-bench-'));
  const today = todayAt(systemClock(), 'America/Phoenix');
  const closers: (() => Promise<void>)[] = [];
  const open = (name: 'small' | 'large'): Promise<Site> =>
    openSite(join(folder, name), options[name], today, (close) => closers.unshift(close));
  async function cleanUp(): Promise<void> {
    for (const close of closers.splice(0)) await close();
    if (!options.keep) rmSync(folder, { recursive: true, force: true });
  }
  const stop = listenForStop();
  async function work(): Promise<void> {
    if (options.contracts) {
      const site = await openSite(join(folder, 'reading'), CONTRACTS_PER_AGENT, today, (close) =>
        closers.unshift(close),
      );
      return print(`${HARDWARE}\n\n${await measureReading(site, options.contracts)}`);
    }
    // Measure the pages first, while no database is busy. They do not need the seeded offices.
    const pages = options.only.includes('lighthouse')
      ? await measurePages(join(folder, 'pages'), Math.min(options.rounds, PAGE_VISITS))
      : [];
    if (options.only.includes('daily') || options.only.includes('done')) {
      // They add documents and use up steps, so they have an office of their own.
      rmSync(join(folder, 'daily'), { recursive: true, force: true });
      const site = await openSite(
        join(folder, 'daily'),
        CONTRACTS_PER_AGENT * AGENTS_IN_BROKERAGE,
        today,
        (close) => closers.unshift(close),
      );
      if (options.only.includes('done')) pages.push(...(await measureDone(site)));
      if (options.only.includes('daily'))
        pages.push(...(await measureDailyBackups(site, join(folder, 'daily', 'backups'))));
    }
    if (options.only.every((part) => ON_THEIR_OWN.includes(part))) print(TABLE_HEAD);
    else await measureAll([await open('small'), await open('large')], today, options);
    for (const row of pages) print(toLine(row));
  }
  await Promise.race([work(), once(stop, 'abort')]).finally(cleanUp);
  // The abandoned work still holds timers and processes.
  if (stop.aborted) process.exit(130);
}

const program = new Command('npm run bench --')
  .description('measure the product beside a plain database app, on made-up data in a Postgres of its own')
  .option('--small <contracts>', 'the smaller office', size, 10_000)
  .option('--large <contracts>', 'the larger office', size, 100_000)
  .option('--seconds <seconds>', 'the length of a round of requests', multipleOf(1), 2)
  .option('--rounds <count>', 'rounds for each figure, whose median counts', multipleOf(1), 7)
  .addOption(new Option('--only <parts...>', 'measure only these').choices(PARTS).default(PARTS, 'all'))
  .option('--keep <folder>', 'seed there once and use it again; each run adds its updates to the data')
  .option('--contracts <folder>', 'instead, read the contracts there and compare them with its expected.json')
  .action(bench);
program
  .command('baseline', { hidden: true })
  .action(async () =>
    print(`The baseline is running at ${await serveBaseline(process.env.DATABASE_URL ?? '')}`),
  );
await program.parseAsync();
