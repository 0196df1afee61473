import { addDays, type CalendarDate } from '#domain/calendar/dates.ts';
import type { ContractEvent } from '#domain/contracts/events.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { accept } from '#domain/decision.ts';
import { MAX_ROWS } from '#domain/transfer/limits.ts';
import { systemClock } from '#event-store/clock.ts';
import type { EventStore } from '#event-store/event-store.ts';
import { createRepository } from '#event-store/repository.ts';
import { sampleContract } from '../../demo/sample-contract.ts';
import { agentEmail } from '../office.ts';
import type { Site } from '../site.ts';
import { fetchFeed, requireFull } from './feed.ts';
import { madeUpCsv, madeUpWorkbook } from './spreadsheets.ts';
import { enter, newContract, newUser, parsed, type User } from './user.ts';

/** A history has no limit. This is over a hundred times a usual one. */
const HISTORY_EVENTS = 5000;
const EVENTS_AN_APPEND = 100;

export interface HeavyWork {
  name: string;
  /** Returns the bodies of its replies. */
  run(): Promise<Buffer | Buffer[]>;
  /** Throws if a reply shows that less was done. It runs afterwards, so that it delays no timed request. */
  check?(body: Buffer): void;
}

async function longHistory(store: EventStore, agent: User): Promise<string> {
  const id = await newContract(agent);
  const contracts = createRepository(store, contractAggregate, systemClock);
  const steps = (await contracts.load(id))?.steps ?? [];
  const comment = (number: number): ContractEvent => ({
    type: 'StepCommented',
    data: { stepId: steps[number % steps.length]?.id ?? '', comments: `Called them again (${number}).` },
  });
  for (let first = 0; first < HISTORY_EVENTS; first += EVENTS_AN_APPEND) {
    const events = Array.from({ length: EVENTS_AN_APPEND }, (_, index) => comment(first + index));
    await contracts.execute(id, {
      actor: { kind: 'user', email: agent.email },
      decide: () => accept(...events),
    });
  }
  return id;
}

const requireRows =
  (wanted: string) =>
  (body: Buffer): void => {
    const { rows } = parsed<{ rows: { outcome: string }[] }>(body);
    const count = rows.filter(({ outcome }) => outcome === wanted).length;
    if (count !== MAX_ROWS) throw new Error(`Only ${count} of ${MAX_ROWS} rows were ${wanted}.`);
  };

/** The seconds that the largest import takes, with nobody to give way to. */
export async function timeImport(user: User, today: CalendarDate): Promise<number> {
  const file = madeUpCsv(MAX_ROWS, today);
  const began = performance.now();
  const reply = await user.call('POST', '/import', file);
  const seconds = (performance.now() - began) / 1000;
  requireRows('imported')(reply);
  return seconds;
}

/** Prepares the largest work of each kind. `busy` is the agent whose team has `feeds`. */
export async function heavyWork(
  { stores: { db, store } }: Site,
  url: string,
  today: CalendarDate,
  { busy, feeds }: { busy: User; feeds: string[] },
): Promise<HeavyWork[]> {
  const [broker, agent] = [await enter(url, agentEmail(0)), await enter(url, agentEmail(1))];
  const [first, second] = [await newUser(url, db), await newUser(url, db)];
  const contract = `contract_id=${await longHistory(store, first)}`;
  const [csv, workbook] = [madeUpCsv(MAX_ROWS, today), await madeUpWorkbook(MAX_ROWS, today)];
  const paper = await sampleContract();
  const lastYear = addDays(today, -365);

  const get = (name: string, user: User, path: string): HeavyWork => ({
    name,
    run: () => user.call('GET', path),
  });
  const dryRun = (name: string, file: Buffer): HeavyWork => ({
    name: `a dry run of 10,000 rows of ${name}`,
    run: () => first.call('POST', '/import?dry_run=true', file),
    check: requireRows('ready'),
  });
  const realRun = (name: string, user: User, file: Buffer): HeavyWork => ({
    name: `an import of 10,000 rows of ${name}`,
    run: () => user.call('POST', '/import', file),
    check: requireRows('imported'),
  });

  return [
    { name: 'a feed of 5,000 events', run: () => fetchFeed(feeds[0] ?? ''), check: requireFull },
    {
      name: 'five such feeds at once',
      // The new contract changes all five, so that none is answered from memory.
      run: () => newContract(busy).then(() => Promise.all(feeds.map(fetchFeed))),
      check: requireFull,
    },
    get('a page of a history of 5,000 events', first, `/contract/history?${contract}&limit=1000`),
    ...['json', 'pdf', 'zip'].map((format) =>
      get(`its export as ${format}`, first, `/contract/history/export?${contract}&format=${format}`),
    ),
    get(
      "the office's export of the files open on one day",
      broker,
      `/brokerage/export?from=${lastYear}&to=${lastYear}`,
    ),
    get('the download of an account of 200 contracts', agent, '/account/export'),
    get('the transaction log of 2,000 files as CSV', broker, '/brokerage/log/export'),
    get('over 5,000 open steps as CSV', busy, '/tasks/export'),
    { name: 'the reading of a contract', run: () => agent.call('POST', '/contract/read', paper) },
    dryRun('CSV', csv),
    dryRun('.xlsx', workbook),
    realRun('CSV', first, csv),
    realRun('.xlsx', second, workbook),
    get('a list of 10,000 contracts as CSV', second, '/contracts/export'),
  ];
}
