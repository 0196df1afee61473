import { deepStrictEqual, strictEqual } from 'node:assert';
import type { Task } from '#command-api/daily-work/schemas.ts';
import type { List } from '#command-api/http/schemas.ts';
import { addDays, type CalendarDate } from '#domain/calendar/dates.ts';
import { openLiveStreams } from './live-streams.ts';
import {
  ask,
  type Call,
  type Contender,
  compare,
  type Measured,
  measure,
  type Rounds,
  type Work,
} from './load.ts';
import { AGENTS_IN_BROKERAGE, OPEN_PER_AGENT } from './office.ts';
import { figure, type Row, ratio } from './results.ts';
import type { Agent, Servers } from './site.ts';

/** How many agents are at work at once, spread evenly over the office, whatever its size. */
const AT_WORK = 48;
const LIVE_STREAMS = 100;

function atWork({ agents }: Servers): Agent[] {
  const every = Math.max(1, Math.floor(agents.length / AT_WORK));
  return agents.filter((_, index) => index % every === 0).slice(0, AT_WORK);
}

function reading(agents: Agent[], path: string): Work {
  let turn = 0;
  return () => ({ method: 'GET', path, token: agents[turn++ % agents.length]?.token ?? '' });
}

function setStatus(token: string, task: Task | undefined, status: Task['status']): Call {
  const body = JSON.stringify({ contract_id: task?.contract_id, step_id: task?.step_id, status });
  return { method: 'PATCH', path: '/api/contract/step', token, body };
}

/** Completes a step on each open contract in turn, and on the next pass opens it again, so every call is a change. */
function updating(agents: Agent[], step: number): Work {
  const deals = Array.from({ length: OPEN_PER_AGENT }, (_, index) =>
    agents.flatMap(({ token, tasks }) => {
      const task = tasks.filter((each) => each.step === step)[index];
      return task ? [{ token, task }] : [];
    }),
  ).flat();
  let turn = 0;
  return (): Call => {
    const status = Math.floor(turn / deals.length) % 2 === 0 ? 'Completed' : 'In-progress';
    const { token = '', task } = deals[turn++ % deals.length] ?? {};
    return setStatus(token, task, status);
  };
}

/** The comparison is fair only if the baseline returns the same data. */
async function requireSameReplies(servers: Servers, path: string): Promise<void> {
  const call = reading(servers.agents, path)(0);
  const [ours, theirs] = [
    await ask<List<object>>(servers.product, call),
    await ask<List<object>>(servers.baseline, call),
  ];
  deepStrictEqual(theirs.Items, ours.Items);
  if (ours.Items.length === 0) throw new Error(`${path} gave nothing.`);
}

/** Checks read-your-writes: answering before the lists are updated would only look faster. */
async function requireVisible(servers: Servers, clients: number): Promise<void> {
  async function changeAndLook({ token, tasks }: Agent): Promise<void> {
    const changed = tasks.findLast((task) => task.step === 11);
    for (let turn = 0; turn < 10; turn++) {
      const status = turn % 2 === 0 ? 'In-progress' : 'Not Started';
      await ask(servers.product, setStatus(token, changed, status));
      const { Items } = await ask<List<Task>>(servers.product, {
        method: 'GET',
        path: '/api/tasks?limit=1000',
        token,
      });
      strictEqual(
        Items.find((task) => task.contract_id === changed?.contract_id && task.step === changed.step)?.status,
        status,
      );
    }
  }
  await Promise.all(servers.agents.slice(0, clients).map(changeAndLook));
}

/** The baseline, and the product on the smaller and the larger office. */
type Field<Each> = Record<'plain' | 'one' | 'ten', Each>;

const rate = ({ perSecond }: Measured): string => `${figure(perSecond)}/s`;
const p95 = ({ p95Ms }: Measured): string => `${figure(p95Ms)} ms`;

export async function measureRequests(
  small: Servers,
  large: Servers,
  today: CalendarDate,
  rounds: Rounds,
): Promise<Row[]> {
  const list = '/api/contracts?status=Pending&limit=50';
  const agenda = `/api/tasks?through=${addDays(today, 7)}&limit=1000`;
  for (const path of [list, agenda]) await requireSameReplies(small, path);
  const rows: Row[] = [];
  const growth = (name: string, { one, ten }: Record<'one' | 'ten', Measured>): Row =>
    ratio(`${name}: p95 on the larger office`, ten.p95Ms / one.p95Ms, `${p95(ten)} against ${p95(one)}`, {
      atMost: 1.3,
    });
  const onBoth = (work: (servers: Servers) => Work): Record<'one' | 'ten', Contender> => ({
    one: { url: small.product, work: work(small) },
    ten: { url: large.product, work: work(large) },
  });

  const onAll = (work: (servers: Servers) => Work): Field<Contender> => ({
    plain: { url: small.baseline, work: work(small) },
    ...onBoth(work),
  });

  function judge(name: string, { plain, ...ours }: Field<Measured>, atLeast?: number): void {
    const against = `${rate(ours.one)} against ${rate(plain)}`;
    rows.push(
      ratio(`${name}: rate, of the baseline's`, ours.one.perSecond / plain.perSecond, against, { atLeast }),
      growth(name, ours),
    );
  }

  for (const [name, path] of Object.entries({ 'List of 50': list, Today: agenda })) {
    const readers = onAll((servers) => reading(atWork(servers), path));
    judge(name, await compare(readers, rounds), 0.8);
  }
  const search = onBoth((servers) => reading(atWork(servers), '/api/search?q=buyer+12'));
  rows.push(growth('Search', await compare(search, rounds)));

  const broker = large.agents.slice(0, 1);
  const past = `/api/reports?scope=brokerage&as_of=${addDays(today, -2)}T12:00:00Z`;
  const { report, one } = await compare(
    {
      report: { url: large.product, work: reading(broker, past) },
      one: { url: large.product, work: reading(broker, list) },
    },
    { ...rounds, clients: 1 },
  );
  rows.push(
    ratio(
      `Past report of a brokerage with ${AGENTS_IN_BROKERAGE} agents and 2,000 contracts, in list requests`,
      report.medianMs / one.medianMs,
      `${figure(report.medianMs)} ms against ${figure(one.medianMs)} ms`,
      { atMost: 50 },
    ),
  );

  // Last, since they change the data. Steps 12 and 13 are open on every open contract.
  const listening = await Promise.all(
    [small, large].map((servers) => {
      const agents = atWork(servers);
      const tokens = Array.from(
        { length: LIVE_STREAMS },
        (_, index) => agents[index % agents.length]?.token ?? '',
      );
      return openLiveStreams(servers.product, tokens);
    }),
  );
  const updates = onAll((servers) => updating(atWork(servers), 12));
  for (const contender of Object.values(updates))
    await measure(contender, rounds.clients, { calls: atWork(small).length * OPEN_PER_AGENT });
  judge('Step update', await compare(updates, rounds), 0.5);
  await requireVisible(small, rounds.clients);

  // The larger office has more open contracts than a process keeps in memory.
  const inTurn = onBoth(({ agents }) => updating(agents, 13));
  const { usual, ...everyone } = await compare({ usual: updates.ten, ...inTurn }, rounds);
  rows.push(
    ratio(
      'Step update by every agent in turn: p95 on the larger office, of the usual',
      everyone.ten.p95Ms / usual.p95Ms,
      `${p95(everyone.ten)} against ${p95(usual)}`,
      { atMost: 1.5 },
    ),
    growth('Step update by every agent in turn', everyone),
  );
  for (const streams of listening) await streams.close();
  return rows;
}
