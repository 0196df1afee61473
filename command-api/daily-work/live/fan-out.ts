import pLimit from 'p-limit';
import { fold } from '#domain/aggregate.ts';
import { type BrokerageEvent, brokerageAggregate } from '#domain/brokerages/brokerage.ts';
import { type ActivityEvent, activityAggregate } from '#domain/contracts/activity/activity.ts';
import { isShownTo } from '#domain/contracts/activity/todo.ts';
import { attends } from '#domain/contracts/attendance.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import type { ContractEvent } from '#domain/contracts/events.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { toRecord } from '#domain/contracts/record.ts';
import { accessTo, type ContractAccess } from '#domain/contracts/rights.ts';
import { documentsSeenBy } from '#domain/documents/record.ts';
import { type AccountEvent, accountAggregate } from '#domain/identity/account.ts';
import type { StoredEvent } from '#event-store/event-store.ts';
import { brokerageOf, loadAccount } from '#event-store/repositories.ts';
import { eventsByStream, eventsOf, parseStream } from '#event-store/streams.ts';
import { contractsWatchedBy } from '#projections/daily-work/watched-contracts.ts';
import { unlessAway } from '#projections/runner/upgrade/away.ts';
import type { Dependencies } from '../../dependencies.ts';
import { merge, NO_NEWS, type Notice } from './schemas.ts';

type News = [email: string, Partial<Notice>];
type Listening = ReadonlySet<string>;

/** Works out which notice each listening user gets for a run of consecutive events. */
type FanOut = (events: readonly StoredEvent[], listening: Listening) => Promise<Map<string, Notice>>;

/** Enough for cached streams to share their queries, and few enough that others leave connections free. */
const READS_AT_ONCE = 12;

const OF_CONTRACTS = [contractAggregate.category, activityAggregate.category];

/** After one of these, someone whom the contract no longer names may have to be told. */
export const MAY_END_ACCESS: readonly string[] = [
  'CreationCorrected',
  'SideCorrected',
  'PartyUpdated',
  'PartyRemoved',
  'AddressShutOut',
  'ContractArchived',
  'ContractFiled',
  'ContractReassigned',
  'ContractReleased',
] satisfies ContractEvent['type'][];

const mayEndAccess = (events: readonly StoredEvent[]): boolean =>
  events.some(({ type }) => MAY_END_ACCESS.includes(type));

/** A fingerprint of what this viewer can see. It changes only when something visible to them does. */
function visibleStateOf(contract: Contract | null, access: ContractAccess | undefined): string | undefined {
  if (!contract || !access) return undefined;
  if (access.rights.includes('internal')) return String(contract.version);
  if (contract.archive) return undefined;
  return JSON.stringify({
    ...toRecord(contract, access.relation),
    documents: documentsSeenBy(contract, access.relation),
    rights: access.rights,
    version: 0,
    updatedBy: '',
    updated_at: '',
  });
}

export function createFanOut({ db, contracts, activities, accounts, brokerages }: Dependencies): FanOut {
  async function viewersOf(
    contract: Contract | null,
    listening: Listening,
  ): Promise<Map<string, ContractAccess>> {
    if (!contract) return new Map();
    const [account, brokerage] = await Promise.all([
      loadAccount(accounts, contract.agent.email),
      brokerageOf(brokerages, contract),
    ]);
    const team = account?.team ?? [];
    return new Map(
      [contract.agent, ...team, ...(brokerage?.members ?? []), ...contract.parties]
        .flatMap(({ email }) => (email && listening.has(email) ? [email] : []))
        .map((email) => [email, accessTo(contract, email, { team, brokerage })] as const)
        .filter(([, { rights }]) => rights.includes('view')),
    );
  }

  async function ofContract(id: string, events: StoredEvent[], listening: Listening): Promise<News[]> {
    if (!mayEndAccess(events)) {
      // The team sees every change. Only for an outsider must the contract be compared with how it was.
      const viewers = [...(await viewersOf(await contracts.load(id), listening))];
      if (viewers.every(([, { rights }]) => rights.includes('internal')))
        return viewers.map(([email]) => [email, { contract_ids: [id] }]);
    }
    const earlier = (await contracts.events(id)).slice(0, (events[0]?.version ?? 1) - 1);
    const before = fold(contractAggregate, earlier);
    const after = fold(contractAggregate, eventsOf<ContractEvent>(events), before);
    const [saw, sees] = await Promise.all([viewersOf(before, listening), viewersOf(after, listening)]);
    return [...new Set([...saw.keys(), ...sees.keys()])]
      .filter((email) => visibleStateOf(before, saw.get(email)) !== visibleStateOf(after, sees.get(email)))
      .map((email) => [email, { contract_ids: [id], access_ended: !sees.has(email) }]);
  }

  /** The people on the appointments that these events booked, changed or cancelled, and those taken off them. */
  async function peopleConcerned(id: string, events: StoredEvent[]): Promise<string[]> {
    const changes = eventsOf<ActivityEvent>(events).filter(
      (event) =>
        event.type === 'AppointmentBooked' ||
        event.type === 'AppointmentChanged' ||
        event.type === 'AppointmentCancelled',
    );
    if (changes.length === 0) return [];
    const { appointments } = await activities.load(id);
    return changes.flatMap(({ type, data }) => [
      ...(appointments.get(data.appointmentId)?.personIds ?? []),
      ...(type === 'AppointmentChanged' ? data.removed.map((guest) => guest.id) : []),
    ]);
  }

  async function ofActivity(id: string, events: StoredEvent[], listening: Listening): Promise<News[]> {
    const contract = await contracts.load(id);
    const viewers = await viewersOf(contract, listening);
    if (!contract || viewers.size === 0) return [];
    const personIds = await peopleConcerned(id, events);
    return [...viewers]
      .filter(([email, { rights }]) =>
        rights.includes('internal')
          ? events.some((event) => isShownTo(rights, event))
          : attends({ email }, { personIds }, contract),
      )
      .map(([email]) => [email, { contract_ids: [id] }]);
  }

  async function ofAccount(id: string, events: StoredEvent[]): Promise<News[]> {
    const owner = (await accounts.load(id))?.email;
    return eventsOf<AccountEvent>(events).flatMap(({ type, data }): News[] => {
      if (type === 'AccountOpened' || !owner) return [];
      if (type === 'TeamMemberLeft' || type === 'AgentBlocked' || type === 'AgentUnblocked')
        return [
          [owner, { everything: true }],
          [data.email, { everything: true, access_ended: type === 'TeamMemberLeft' }],
        ];
      if (type !== 'TeamMemberAdded' && type !== 'TeamMemberSideChanged' && type !== 'TeamMemberRemoved')
        return [[owner, { everything: true }]];
      return [[data.email, { everything: true, access_ended: type !== 'TeamMemberAdded' }]];
    });
  }

  async function ofBrokerage(id: string, events: StoredEvent[]): Promise<News[]> {
    const brokers = (await brokerages.load(id))?.members.filter(({ role }) => role === 'broker') ?? [];
    const named = eventsOf<BrokerageEvent>(events).flatMap(({ type, data }): News[] => {
      const seesLess = type === 'MemberLeft' || (type === 'MemberRoleChanged' && data.role !== 'broker');
      return 'email' in data ? [[data.email, { everything: true, access_ended: seesLess }]] : [];
    });
    return [...brokers.map(({ email }): News => [email, { everything: true }]), ...named];
  }

  async function newsOf(stream: string, events: StoredEvent[], listening: Listening): Promise<News[]> {
    const { category, id } = parseStream(stream);
    if (category === contractAggregate.category) return ofContract(id, events, listening);
    if (category === activityAggregate.category) return ofActivity(id, events, listening);
    if (category === accountAggregate.category) return ofAccount(id, events);
    return category === brokerageAggregate.category ? ofBrokerage(id, events) : [];
  }

  /** Leaves out the contracts that no listener has to do with, before any of them is read. */
  async function streamsToRead(
    events: readonly StoredEvent[],
    listening: Listening,
  ): Promise<[string, StoredEvent[]][]> {
    const streams = [...eventsByStream(events)];
    const idOf = (stream: string): string | undefined => {
      const { category, id } = parseStream(stream);
      return OF_CONTRACTS.includes(category) ? id : undefined;
    };
    const ids = streams.flatMap(([stream]) => idOf(stream) ?? []);
    const watched = (await unlessAway(contractsWatchedBy(db, [...listening], ids))) ?? new Set(ids);
    return streams.filter(([stream, itsEvents]) => {
      const id = idOf(stream);
      return !id || watched.has(id) || mayEndAccess(itsEvents);
    });
  }

  return async (events, listening) => {
    const notices = new Map<string, Notice>();
    const news = await pLimit(READS_AT_ONCE).map(
      await streamsToRead(events, listening),
      ([stream, itsEvents]) => newsOf(stream, itsEvents, listening),
    );
    for (const [email, each] of news.flat())
      if (listening.has(email)) notices.set(email, merge(notices.get(email) ?? NO_NEWS, each));
    return notices;
  };
}
