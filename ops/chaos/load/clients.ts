import { EventEmitter } from 'node:events';
import { type Random, seededRandom } from '../random.ts';
import type { Site } from '../site/site.ts';
import { pause } from '../waiting.ts';
import { type Agent, admitAgent, prepare } from './agents.ts';
import { type Author, type Command, create, nextCommand, nextRead } from './commands.ts';
import { errandsOf, type Runner } from './errands.ts';
import { isSuccess, jsonOf, send } from './http.ts';
import { createLedger, type Ledger, type Outcome } from './ledger.ts';
import { addWebhook, readFeedOn } from './programs.ts';

export interface Clients {
  ledger: Ledger;
  agents: Agent[];
  /** Agents who take part only in floods. */
  crowd: Agent[];
  /** Emits `sending`, with the API's name, as a command goes out. */
  events: EventEmitter<{ sending: [api: string] }>;
  /** Sends a command once, records the answer, and returns its status. */
  attempt(url: string, agent: Agent, command: Command): Promise<number>;
  /** Resolves once the commands under way have their outcome, or the run is stopped. */
  finish(): Promise<void>;
}

const CLIENTS_PER_AGENT = 2;
const PAUSE_MS = [100, 700] as const;
/** An agent's day has room for 50 seals and 50 keys. */
const ERRAND_PAUSE_MS = [500, 2500] as const;
const CLICKS_TWICE = 0.15;
const FEED_EVERY_MS = 2000;
const RETRY_MS = 300;
const MAX_ATTEMPTS = 200;

/** The server sends these before it looks at the idempotency key, so they say nothing of earlier attempts. */
const isPutOff = (status: number): boolean => status === 429 || status === 507;
const isUnknown = (status: number): boolean => status === 0 || (status >= 500 && !isPutOff(status));

/** What a client may conclude from the statuses of its attempts at one command. */
export function outcomeOf(statuses: readonly number[]): Outcome {
  if (statuses.some(isSuccess)) return 'acknowledged';
  const last = statuses.findLast((status) => !isPutOff(status));
  return last !== undefined && isUnknown(last) ? 'unknown' : 'refused';
}

async function attempt(
  url: string,
  agent: Agent,
  { request, entries, receiptsIn }: Command,
): Promise<number> {
  const reply = await send(url, agent.token, request);
  const receipts = isSuccess(reply.status) ? receiptsIn(jsonOf(reply)) : [];
  for (const [index, entry] of entries.entries()) {
    entry.statuses.push(reply.status);
    entry.outcome = outcomeOf(entry.statuses);
    entry.receipts.push(...receipts.slice(index, index + 1));
  }
  for (const { contractId, version } of receipts) {
    if (version === undefined) continue;
    const known = agent.contracts.find(({ id }) => id === contractId);
    if (known) known.version = Math.max(known.version, version);
    else agent.contracts.push({ id: contractId, version });
  }
  return reply.status;
}

/** Signs the agents in, gives each a contract, and sets their clients to work. */
export async function startClients(site: Site, seed: number, stop: AbortSignal): Promise<Clients> {
  const ledger = createLedger();
  const events: Clients['events'] = new EventEmitter();
  const [{ url } = { url: '' }] = site.apis;
  let finishing = false;

  async function admit(name: string): Promise<Agent> {
    const agent = await admitAgent(site.database.db, url, name);
    if (!name.startsWith('crowd')) await addWebhook(site, url, agent);
    // File numbering appends to two streams, so a crash can fall between the appends.
    if (name === 'broker')
      await prepare(url, agent, { method: 'POST', path: '/brokerage', body: { name: 'Sample Realty' } });
    const status = await attempt(
      url,
      agent,
      create({ ledger, agent, random: seededRandom(seed, name) }, 'key'),
    );
    if (!isSuccess(status)) throw new Error(`The first contract of ${agent.email} gave ${status}.`);
    return agent;
  }
  const agents = await Promise.all(['broker', 'agent-1', 'agent-2'].map(admit));
  const crowd = await Promise.all(['crowd-1', 'crowd-2'].map(admit));

  /** As behind a load balancer, each attempt may reach either API. */
  function sendToAny(balancer: Random, agent: Agent, command: Command): Promise<number> {
    const { name, fromClients } = balancer.pick(site.apis);
    events.emit('sending', name);
    return attempt(`http://127.0.0.1:${fromClients.port}`, agent, command);
  }

  async function carryOut(
    balancer: Random,
    agent: Agent,
    command: Command,
    clicksTwice: boolean,
  ): Promise<number> {
    let status = await sendToAny(balancer, agent, command);
    for (let attempts = 1; command.repeatable && attempts < MAX_ATTEMPTS; attempts++) {
      if (stop.aborted || !(isUnknown(status) || isPutOff(status))) break;
      await pause(RETRY_MS, stop);
      status = await sendToAny(balancer, agent, command);
    }
    if (clicksTwice && command.repeatable && isSuccess(status)) await sendToAny(balancer, agent, command);
    return status;
  }

  function runnerFor(agent: Agent): Runner {
    const [random, balancer] = [
      seededRandom(seed, `${agent.email} errands`),
      seededRandom(seed, `${agent.email} errands balancer`),
    ];
    return {
      ledger,
      agent,
      random,
      carryOut: (command, by = agent) => carryOut(balancer, by, command, random.chance(CLICKS_TWICE)),
      async ask(request, token = agent.token): ReturnType<Runner['ask']> {
        const { name, fromClients } = balancer.pick(site.apis);
        events.emit('sending', name);
        const reply = await send(`http://127.0.0.1:${fromClients.port}`, token, request);
        ledger.reads.push({ path: request.path, status: reply.status });
        return reply;
      },
    };
  }

  async function runErrands(runner: Runner): Promise<void> {
    const { agent, random } = runner;
    while (!finishing && !stop.aborted) {
      for (const [name, errand] of random.shuffled(errandsOf(agent))) {
        if (finishing || stop.aborted) return;
        if (await errand(runner)) ledger.errands.push(name);
        await pause(random.between(...ERRAND_PAUSE_MS), stop);
      }
    }
  }

  async function work(author: Author, balancer: Random): Promise<void> {
    const { agent, random } = author;
    const strangers = agents.filter((other) => other !== agent);
    while (!finishing && !stop.aborted) {
      await carryOut(
        balancer,
        agent,
        nextCommand(author, random.pick(strangers)),
        random.chance(CLICKS_TWICE),
      );
      if (random.chance(0.2)) {
        const path = nextRead(author);
        const reply = await send(balancer.pick(site.apis).url, agent.token, { method: 'GET', path });
        ledger.reads.push({ path, status: reply.status });
      }
      await pause(random.between(...PAUSE_MS), stop);
    }
  }

  async function follow(agent: Agent): Promise<void> {
    const balancer = seededRandom(seed, `${agent.email} feed`);
    while (!finishing && !stop.aborted) {
      await readFeedOn(balancer.pick(site.apis).url, agent);
      await pause(FEED_EVERY_MS, stop);
    }
  }

  const runners = agents.map(runnerFor);
  const running = runners.map(runErrands);
  const following = agents.map(follow);
  const working = agents.flatMap((agent) =>
    Array.from({ length: CLIENTS_PER_AGENT }, (_, index) => {
      const name = `${agent.email} ${index}`;
      return work(
        { ledger, agent, random: seededRandom(seed, name) },
        seededRandom(seed, `${name} balancer`),
      );
    }),
  );

  return {
    ledger,
    agents,
    crowd,
    events,
    attempt,
    async finish(): Promise<void> {
      finishing = true;
      await Promise.all([...working, ...following, ...running]);
      // A short run's faults can spoil every try at one kind of errand. The broker can run them all.
      for (const runner of runners.slice(0, 1))
        for (const [name, errand] of errandsOf(runner.agent))
          if (!ledger.errands.includes(name) && (await errand(runner))) ledger.errands.push(name);
    },
  };
}
