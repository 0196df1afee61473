import { sql } from 'kysely';
import { z } from 'zod';
import { type Aggregate, type DomainEvent, fold } from '#domain/aggregate.ts';
import { sealChainAggregate } from '#domain/audit/seals/chain.ts';
import { brokerageAggregate } from '#domain/brokerages/brokerage.ts';
import { registerAggregate } from '#domain/brokerages/register.ts';
import { activityAggregate } from '#domain/contracts/activity/activity.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { accountAggregate } from '#domain/identity/account.ts';
import { libraryAggregate } from '#domain/messages/templates/library.ts';
import { savedPlanAggregate } from '#domain/plans/saved/saved-plan.ts';
import { SIDES, type Side } from '#domain/side.ts';
import type { EventStore } from '#event-store/event-store.ts';
import { accountIdOf, eventsOf, parseStream, streamName } from '#event-store/streams.ts';
import type { Database } from '../../database.ts';
import { lastBuilt } from '../upgrade/away.ts';

/** A set-aside stream's title and owners. They are recorded when it is set aside, and may be a guess. */
export interface Ownership {
  /** Such as `The contract for 4120 E Sample Rd`. */
  title: string;
  /** The e-mail addresses to notify, besides the team of `agent_email` on that `side`. */
  owners: string[];
  agent_email: string | null;
  side: Side | null;
  /** Its brokers are told on screen. */
  brokerage_id: string | null;
}

const NOBODY = { owners: [], agent_email: null, side: null, brokerage_id: null };

const text = z
  .string()
  .regex(/^[^\p{Cc}\p{Cs}]{1,300}$/u)
  .nullable()
  .catch(null);
const some = (...values: unknown[]): string[] => values.flatMap((value) => text.parse(value) ?? []);

/** Folds the stream, skipping events that throw, and lists its actors. Any field may be invalid. */
async function salvage<State, Event extends DomainEvent>(
  store: EventStore,
  aggregate: Aggregate<State, Event>,
  id: string,
): Promise<{ state: State; people: string[] }> {
  const events = eventsOf<Event>(await store.readStream(streamName(aggregate, id)));
  let state = aggregate.initial;
  for (const event of events) {
    try {
      state = fold(aggregate, [event], state);
    } catch {
      // Skip the damaged event.
    }
  }
  return {
    state,
    people: events.flatMap(({ actingFor, actor }) => some(actingFor, actor?.kind === 'user' && actor.email)),
  };
}

async function ofContract(db: Database, store: EventStore, id: string, lead: string): Promise<Ownership> {
  // Prefer the view's row, which was written before the damage.
  const summaries = z.guid().safeParse(id).success && (await lastBuilt(db, 'contract_summaries'));
  const listed = summaries
    ? await sql<Omit<Ownership, 'title' | 'owners'> & { address: string }>`
          select address, agent_email, side, brokerage_id from ${summaries} where contract_id = ${id}`.execute(
        db,
      )
    : undefined;
  const { state, people } = await salvage(store, contractAggregate, id);
  const { address, ...team } = listed?.rows[0] ?? {
    address: text.parse(state?.property?.address),
    agent_email: some(state?.agent?.email, people[0])[0] ?? null,
    side: SIDES.find((side) => side === state?.side) ?? null,
    brokerage_id: text.parse(state?.filing?.brokerageId),
  };
  return {
    title: address ? `${lead} for ${address}` : `${lead} ${id}`,
    owners: some(team.agent_email),
    ...team,
  };
}

async function ofLibrary(store: EventStore, id: string): Promise<Ownership> {
  const { state, people } = await salvage(store, libraryAggregate, id);
  if (state?.scope === 'brokerage') {
    const owners = people.slice(-1);
    return {
      ...NOBODY,
      title: "The brokerage's library of templates",
      owners,
      brokerage_id: text.parse(state.owner),
    };
  }
  const [owner = null] = some(state?.owner, people[0]);
  const ofOwner = {
    ...NOBODY,
    title: `The library of templates of ${owner ?? 'a user'}`,
    owners: some(owner),
  };
  return state?.scope === 'team'
    ? {
        ...ofOwner,
        title: `The library of templates of the team of ${owner}`,
        agent_email: owner,
        side: 'both',
      }
    : ofOwner;
}

async function ofSeals(store: EventStore, id: string): Promise<Ownership> {
  const { state: brokerage } = await salvage(store, brokerageAggregate, id);
  const { state: account } = await salvage(store, accountAggregate, id);
  const brokers = brokerage?.members.map((member) => member?.role === 'broker' && member.email) ?? [];
  const [name = id] = some(brokerage?.name, account?.email);
  return { ...NOBODY, title: `The record of seals of ${name}`, owners: some(...brokers, account?.email) };
}

export async function ownershipOf(db: Database, store: EventStore, stream: string): Promise<Ownership> {
  const { category, id } = parseStream(stream);
  switch (category) {
    case contractAggregate.category:
      return ofContract(db, store, id, 'The contract');
    case activityAggregate.category:
      return ofContract(db, store, id, 'The record of reminders and links of the contract');
    case accountAggregate.category: {
      const { state, people } = await salvage(store, accountAggregate, id);
      const email = some(state?.email, ...people).find((each) => accountIdOf(each) === id);
      const team = state?.team.map((member) => member?.email) ?? [];
      return { ...NOBODY, title: `The account of ${email ?? 'an agent'}`, owners: some(email, ...team) };
    }
    case savedPlanAggregate.category: {
      const { state, people } = await salvage(store, savedPlanAggregate, id);
      const [agent = null] = some(state?.agentEmail, people[0]);
      const title = `The plan ${text.parse(state?.plan?.name) ?? id}`;
      return { ...NOBODY, title, owners: some(agent), agent_email: agent, side: 'both' };
    }
    case libraryAggregate.category:
      return ofLibrary(store, id);
    case sealChainAggregate.category:
      return ofSeals(store, id);
    case brokerageAggregate.category:
    case registerAggregate.category: {
      const { state, people } = await salvage(store, brokerageAggregate, id);
      const lead =
        category === registerAggregate.category
          ? 'The register of file numbers of the brokerage'
          : 'The brokerage';
      const members = some(...(state?.members.map((member) => member?.email) ?? []));
      const owners = members.length > 0 ? members : people.slice(0, 1);
      return { ...NOBODY, title: `${lead} ${text.parse(state?.name) ?? id}`, owners };
    }
    default:
      return { ...NOBODY, title: 'A record' };
  }
}
