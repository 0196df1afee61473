import { request } from 'undici';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import { MAX_TEAM_SIZE } from '#domain/teams/team.ts';
import { MAX_EVENTS } from '#projections/daily-work/feed-steps.ts';
import { percentile } from '../load.ts';
import { figure, type Row, ratio } from '../results.ts';
import { madeUpCsv } from './spreadsheets.ts';
import { parsed, type User } from './user.ts';

/** Enough for more open steps than a feed holds. */
const CONTRACTS = 420;
const SAMPLES = 200;

/** Gives an agent the largest feed, and a full team who each see the same. Returns the addresses, the agent's first. */
export async function fillFeeds(
  agent: User,
  another: () => Promise<User>,
  today: CalendarDate,
): Promise<string[]> {
  await agent.call('POST', '/import', madeUpCsv(CONTRACTS, today));
  const team = await Promise.all(Array.from({ length: MAX_TEAM_SIZE }, another));
  await agent.call('PATCH', '/sub-users', { subscription_users: team.map(({ email }) => email) });
  return Promise.all(
    [agent, ...team].map(async ({ call }) => parsed<{ url: string }>(await call('GET', '/calendar')).url),
  );
}

async function fetched(url: string, headers: Record<string, string>, status: number): Promise<Buffer> {
  const { statusCode, body } = await request(url, { headers });
  const bytes = Buffer.from(await body.arrayBuffer());
  if (statusCode !== status) throw new Error(`${url} gave ${statusCode}, and not ${status}.`);
  return bytes;
}

export const fetchFeed = (url: string): Promise<Buffer> => fetched(url, {}, 200);

export function requireFull(feed: Buffer): void {
  const events = feed.toString().split('BEGIN:VEVENT').length - 1;
  if (events !== MAX_EVENTS) throw new Error(`The feed has ${events} events, and not ${MAX_EVENTS}.`);
}

/** An unchanged feed beside a list of 50, asked for in turn by one client. */
export async function measureUnchanged(agent: User, url: string): Promise<Row[]> {
  const tag = String((await request(url, { method: 'HEAD' })).headers.etag);
  const runs = [
    () => agent.call('GET', '/contracts?status=Pending&limit=50'),
    () => fetched(url, { 'if-none-match': tag }, 304),
    () => fetchFeed(url),
  ].map((send) => ({ send, times: [] as number[] }));
  for (let sample = 0; sample < SAMPLES; sample++) {
    for (const { send, times } of runs) {
      const sent = performance.now();
      await send();
      times.push(performance.now() - sent);
    }
  }
  const [list = 0, unchanged = 0, whole = 0] = runs.map(({ times }) => percentile(times, 0.5));
  const from = (ms: number): string => `${figure(ms)} ms against ${figure(list)} ms`;
  return [
    ratio('An unchanged feed of 5,000 events: its 304, in list requests', unchanged / list, from(unchanged), {
      atMost: 1,
    }),
    ratio('The same with no If-None-Match', whole / list, from(whole), {}),
  ];
}
