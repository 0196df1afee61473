import { z } from 'zod';
import { create } from '../load/commands.ts';
import { isSuccess, jsonOf, send } from '../load/http.ts';
import type { Random } from '../random.ts';
import type { Server } from '../site/site.ts';
import { pause, waitUntil } from '../waiting.ts';
import type { Kind, RunContext } from './kinds.ts';
import type { Planned } from './schedule.ts';

/** A fault as it happened. Times are those of `performance.now()`. */
export interface Injection extends Pick<Kind, 'name' | 'part'> {
  targets: string[];
  from: number;
  to: number;
}

const RECOVER_WITHIN_MS = 90_000;

const health = z.object({ views: z.array(z.object({ lag_seconds: z.number() })) });

export async function injectFault(
  run: RunContext,
  { kind, lastsMs }: Planned,
  random: Random,
): Promise<Injection> {
  const began = performance.now();
  const { targets, heal } = await kind.inject(run, random);
  // A fault on everything takes time to set in. The others wait for their moment, then act instantly.
  const from = kind.part === 'all' ? began : performance.now();
  await pause(lastsMs, run.stop);
  await heal();
  return { name: kind.name, part: kind.part, targets, from, to: performance.now() };
}

/** Whether the server reaches its stores, and the views hold every event from before `moment`. */
async function isCaughtUp({ url }: Server, moment: number): Promise<boolean> {
  const elapsed = (performance.now() - moment) / 1000;
  const reply = await send(url, '', { method: 'GET', path: '/health' });
  return (
    reply.status === 200 && health.parse(jsonOf(reply)).views.every((view) => view.lag_seconds <= elapsed)
  );
}

/** Waits until every part of the product works again. On timeout, returns what is still wrong. */
export async function awaitRecovery(
  { site, clients, stop }: RunContext,
  random: Random,
): Promise<string | undefined> {
  const deadline = performance.now() + RECOVER_WITHIN_MS;
  const inTime = (holds: () => boolean | Promise<boolean>): Promise<boolean> =>
    waitUntil(holds, deadline - performance.now(), stop);

  for (const { name, pid, complaint } of site.services)
    if (!(await inTime(() => pid() !== undefined))) return `${name} is not running. It ${complaint()}`;
  for (const { name, url } of site.apis) {
    const agent = random.pick(clients.agents);
    const command = create({ ledger: clients.ledger, random, agent }, 'key');
    if (!(await inTime(async () => isSuccess(await clients.attempt(url, agent, command)))))
      return `${name} acknowledges no command`;
  }
  const written = performance.now();
  for (const server of site.servers)
    if (!(await inTime(() => isCaughtUp(server, written))))
      return `${server.name} is not healthy, or the views are behind`;
  return undefined;
}
