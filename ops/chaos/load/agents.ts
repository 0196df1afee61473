import type { Database } from '#projections/database.ts';
import { createConfirmedUser } from '#workers/identity/users.ts';
import { PASSWORD, signIn } from '../../bench/sign-in.ts';
import { isSuccess, type Request, send } from './http.ts';

export interface Agent {
  email: string;
  token: string;
  /** The acknowledged contracts, oldest first, each with its last known version. */
  contracts: { id: string; version: number }[];
  /** What their program has been given by the feed. */
  feed: { cursor?: string | undefined; ids: string[] };
  /** What their calendar program holds, and how each of its fetches was answered. */
  calendar: { tag?: string | undefined; text: string; statuses: number[] };
}

/** A zone in which it is now about ten in the morning: a digest is due, and the day outlasts the run. */
function morningZone(): string {
  const behind = ((new Date().getUTCHours() - 10 + 36) % 24) - 12;
  return `Etc/GMT${behind < 0 ? '' : '+'}${behind}`;
}

/** For what is done before the first fault, where nothing may fail. */
export async function prepare(url: string, { token }: Agent, request: Request): Promise<unknown> {
  const { status, body } = await send(url, token, request);
  if (!isSuccess(status)) throw new Error(`${request.method} ${request.path} gave ${status}: ${body}`);
  return JSON.parse(body.toString());
}

export async function admitAgent(db: Database, url: string, name: string): Promise<Agent> {
  const email = `${name}@example.com`;
  await createConfirmedUser(db, { email, password: PASSWORD, name: 'Sam Sample' });
  const token = await signIn(url, email);
  const agent = { email, token, contracts: [], feed: { ids: [] }, calendar: { text: '', statuses: [] } };
  await prepare(url, agent, {
    method: 'PATCH',
    path: '/reminders/settings',
    body: { time_zone: morningZone() },
  });
  return agent;
}
