import { randomUUID } from 'node:crypto';
import { type Brokerage, type BrokerageEvent, brokerageAggregate } from '#domain/brokerages/brokerage.ts';
import { addDays, type CalendarDate } from '#domain/calendar/dates.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { accept } from '#domain/decision.ts';
import { type ChainTip, seal } from '#event-store/chain.ts';
import type { EventStore, SealedEvent } from '#event-store/event-store.ts';
import { createRepository } from '#event-store/repository.ts';
import { streamName } from '#event-store/streams.ts';
import type { Database } from '#projections/database.ts';
import { hashPassword } from '#workers/identity/passwords.ts';
import { admitUser } from '#workers/identity/users.ts';
import {
  AGENTS_IN_BROKERAGE,
  acceptedDaysAgo,
  agentEmail,
  CONTRACTS_PER_AGENT,
  HISTORY_DAYS,
  type Story,
  storyOf,
} from './office.ts';
import { PASSWORD } from './sign-in.ts';

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

async function foundBrokerage(store: EventStore, day: CalendarDate): Promise<Brokerage | null> {
  const id = randomUUID();
  const joined = range(AGENTS_IN_BROKERAGE).map(
    (agent): BrokerageEvent => ({
      type: 'MemberJoined',
      data: { email: agentEmail(agent), role: agent === 0 ? 'broker' : 'agent', bringing: [] },
    }),
  );
  const founded = await createRepository(store, brokerageAggregate, () => `${day}T15:00:00.000Z`).execute(
    id,
    {
      actor: { kind: 'operator' },
      decide: () => accept({ type: 'BrokerageFounded', data: { id, name: 'Sample Realty' } }, ...joined),
    },
  );
  return founded.ok ? founded.state : null;
}

/** Simulates three years day by day, so that contracts' events are interleaved as in a real log. */
export async function seed(
  { db, store }: { db: Database; store: EventStore },
  agents: number,
  today: CalendarDate,
): Promise<void> {
  const brokerage = await foundBrokerage(store, addDays(today, -HISTORY_DAYS));
  const accepted = range(HISTORY_DAYS).map((): [number, number][] => []);
  for (const agent of range(agents))
    for (const deal of range(CONTRACTS_PER_AGENT))
      accepted[acceptedDaysAgo(agent, deal)]?.push([agent, deal]);

  const running = new Map<Story, ChainTip | undefined>();
  const user = { password_hash: await hashPassword(PASSWORD), name: null, phone: null };
  for (const agent of range(agents))
    await admitUser(db, { ...user, id: randomUUID(), email: agentEmail(agent) });
  let appending: Promise<unknown> | undefined;
  for (let daysAgo = HISTORY_DAYS - 1; daysAgo > 0; daysAgo--) {
    const day = addDays(today, -daysAgo);
    for (const [agent, deal] of accepted[daysAgo] ?? [])
      running.set(storyOf(agent, deal, today, agent < AGENTS_IN_BROKERAGE ? brokerage : null), undefined);

    const appends: SealedEvent[][] = [];
    for (const [story, last] of running) {
      const due = story.events.splice(0, story.events.findLastIndex((each) => each.day === day) + 1);
      if (due.length === 0) continue;
      const stream = streamName(contractAggregate, story.id);
      const envelope = {
        stream,
        commandId: randomUUID(),
        actor: story.actor,
        actingFor: null,
        recordedAt: `${day}T18:00:00.000Z`,
      };
      const sealed = seal(
        due.map(({ event }) => event),
        envelope,
        last,
      );
      appends.push(sealed);
      if (story.events.length > 0) running.set(story, sealed.at(-1));
      else running.delete(story);
    }
    await appending;
    appending = Promise.all(appends.map((events) => store.append(events)));
  }
  await appending;
}
