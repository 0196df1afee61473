import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import { type EventStore, LOG_START } from '#event-store/event-store.ts';
import { contractPeopleView } from '#projections/contracts/people-view.ts';
import { contractSummariesView } from '#projections/contracts/summaries-view.ts';
import { rebuildViews } from '#projections/runner/rebuild.ts';
import type { View } from '#projections/runner/view.ts';
import { percentile } from './load.ts';
import { PRODUCT, type Run, timeCommand } from './processes.ts';
import { figure, type Row, ratio } from './results.ts';
import type { Site } from './site.ts';

/** A lower bound for any projector: just reading the log. */
async function countEvents(store: EventStore): Promise<number> {
  let count = 0;
  for (
    let page = await store.readAll(LOG_START, 2000);
    page.events.length > 0;
    page = await store.readAll(page.position, 2000)
  )
    count += page.events.length;
  return count;
}

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

export async function measureListRebuild({ stores: { db, store } }: Site, rounds: number): Promise<Row[]> {
  const events = await countEvents(store);
  const chooseViews = async (): Promise<View[]> => [contractSummariesView, contractPeopleView];
  const [counting, rebuilding]: [number[], number[]] = [[], []];
  for (let round = 0; round < rounds; round++) {
    counting.push(events / (await secondsOf(() => countEvents(store))));
    rebuilding.push(events / (await secondsOf(() => rebuildViews({ db, store, chooseViews }))));
  }
  const [least, ours] = [percentile(counting, 0.5), percentile(rebuilding, 0.5)];
  const from = `${figure(ours)} events/s against ${figure(least)}`;
  return [
    ratio("Rebuilding the contract lists: rate, of a counting projector's", ours / least, from, {
      atLeast: 1 / 3,
    }),
  ];
}

/** The commands that walk all of the data, as an operator runs them. */
export async function measureWalk(
  name: string,
  [small, large]: [Site, Site],
  today: CalendarDate,
): Promise<Row[]> {
  async function run({ env }: Site): Promise<Run> {
    const file = join(env.DATA_DIR ?? '', 'bench.backup');
    const args = { backup: [file], remind: ['--now', `${today}T17:00:00Z`] }[name] ?? [];
    return timeCommand(PRODUCT, [name, ...args], env).finally(() => rm(file, { force: true }));
  }
  const [before, ten] = [await run(small), await run(large)];
  // Machine speed drifts, so time the small run before and after the large. `remind` works once a day.
  const after = name === 'remind' ? before : await run(small);
  const one = { ...before, seconds: (before.seconds + after.seconds) / 2 };
  const tell = ({ seconds, printed }: Run): string =>
    `${figure(seconds)} s${/^Sent( .*)\.$/m.exec(printed)?.[1]?.replace(/^/, ' for') ?? ''}`;
  return [
    ratio(
      `\`${name}\`: time on the larger office`,
      ten.seconds / one.seconds,
      `${tell(ten)} against ${tell(one)}`,
      { atMost: 12 },
    ),
    ratio(
      `\`${name}\`: peak memory there`,
      ten.megabytes,
      `${figure(one.megabytes)} MB on the smaller`,
      { atMost: 300 },
      ' MB',
    ),
  ];
}
