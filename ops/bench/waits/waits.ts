// What one user's heaviest work costs another.
import { setTimeout as sleep } from 'node:timers/promises';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import { say } from '../../cli/console.ts';
import { percentile } from '../load.ts';
import { PRODUCT, startServing, timeCommand } from '../processes.ts';
import { figure, type Row, ratio } from '../results.ts';
import { type Site, untilNumbered } from '../site.ts';
import { standBy, type Wait } from './bystander.ts';
import { fillFeeds, measureUnchanged } from './feed.ts';
import { type HeavyWork, heavyWork, timeImport } from './heavy-work.ts';
import { newUser } from './user.ts';

const LONGEST_WAIT_MS = 50;
const IMPORT_SECONDS = 30;
const WARM_UP_MS = 3000;

interface Watched {
  work: HeavyWork;
  ms: number;
  bytes: number;
  waits: Wait[];
}

const longest = (waits: readonly Wait[]): number => Math.max(...waits.map(({ ms }) => ms));

function rowOf({ work: { name }, ms, bytes, waits }: Watched, idle: readonly Wait[]): Row {
  const of = (wanted: Wait['kind']): string => figure(longest(waits.filter(({ kind }) => kind === wanted)));
  const p95 = percentile(
    waits.map((wait) => wait.ms),
    0.95,
  );
  const floor = longest(idle.filter(({ sentAtMs }) => sentAtMs < ms));
  const from = `${figure(bytes / 1e6)} MB in ${figure(ms / 1000)} s; read ${of('read')}, write ${of('write')}, p95 ${figure(p95)}, idle ${figure(floor)} ms`;
  return ratio(`Longest wait during ${name}`, longest(waits), from, { atMost: LONGEST_WAIT_MS }, ' ms');
}

/** `idle` in each row is the longest wait in as long a time with no heavy work: the machine's own noise. */
export async function measureWaits(site: Site, today: CalendarDate): Promise<Row[]> {
  // Otherwise the server would run its daily verify in the middle of some work, and add to that figure.
  await timeCommand(PRODUCT, ['verify'], site.env);
  const { url, stop } = await startServing(PRODUCT, ['serve'], site.env);
  try {
    await untilNumbered(site.stores.db);
    const another = (): ReturnType<typeof newUser> => newUser(url, site.stores.db);
    const [other, busy] = [await another(), await another()];
    const feeds = await fillFeeds(busy, another, today);
    const works = await heavyWork(site, url, today, { busy, feeds });
    const { watch, leave } = standBy(url, other);
    await watch(() => sleep(WARM_UP_MS));

    const watched: Watched[] = [];
    for (const work of works) {
      const { result, ms, waits } = await watch(work.run);
      const bodies = [result].flat();
      for (const body of bodies) work.check?.(body);
      watched.push({ work, ms, waits, bytes: bodies.reduce((sum, { length }) => sum + length, 0) });
      say(`${figure(ms / 1000)} s for ${work.name}, with a longest wait of ${figure(longest(waits))} ms`);
    }
    const unchanged = await measureUnchanged(busy, feeds[0] ?? '');
    const idle = await watch(() => sleep(Math.max(...watched.map(({ ms }) => ms))));
    await leave();
    const seconds = await timeImport(await another(), today);
    return [
      ...watched.map((each) => rowOf(each, idle.waits)),
      ratio('An import of 10,000 rows, alone', seconds, '', { atMost: IMPORT_SECONDS }, ' s'),
      ...unchanged,
    ];
  } finally {
    await stop();
  }
}
