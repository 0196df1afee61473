import type { DomainEvent, Recorded } from '#domain/aggregate.ts';
import { type BrokerageEvent, brokerageAggregate } from '#domain/brokerages/brokerage.ts';
import type { Instant } from '#domain/calendar/dates.ts';
import { activityAggregate } from '#domain/contracts/activity/activity.ts';
import { isShownTo } from '#domain/contracts/activity/todo.ts';
import type { ContractEvent } from '#domain/contracts/events.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { rightsOf } from '#domain/contracts/rights.ts';
import { type AccountEvent, accountAggregate } from '#domain/identity/account.ts';
import type { Position, StoredEvent } from '#event-store/event-store.ts';
import { parseStream } from '#event-store/streams.ts';
import { EVERY_CATEGORY, type View } from '../runner/view.ts';

interface FeedEventRow {
  stream: string;
  position: Position;
  version: number;
  event_id: string;
  type: string;
  recorded_at: Instant;
  /** Null for an event of an account or a brokerage, which is here only for `admits`. */
  contract_id: string | null;
  team_only: boolean;
  /**
   * Who may read more from this event on. For a contract: its `agent` and their team, coordinators of its
   * `side`, or its `brokerage`. For an account or a brokerage: a member's address.
   */
  admits: string | null;
}

type Logged = StoredEvent & Recorded<ContractEvent | AccountEvent | BrokerageEvent>;

const OF_CONTRACTS = [contractAggregate.category, activityAggregate.category];
const OF_MEMBERS = [accountAggregate.category, brokerageAggregate.category];

function admittedBy({ type, data }: Logged): string | null {
  switch (type) {
    case 'ContractReassigned':
      return 'agent';
    case 'SideCorrected':
    case 'CreationCorrected':
      return 'side';
    case 'ContractFiled':
      return 'brokerage';
    case 'TeamMemberAdded':
    case 'TeamMemberSideChanged':
    case 'MemberJoined':
    case 'MemberRoleChanged':
      return data.email;
    default:
      return null;
  }
}

function withRowOf(rows: FeedEventRow[], event: Logged): FeedEventRow[] {
  const { stream, position, version, type } = event;
  const { category, id } = parseStream(stream);
  const [isOfContract, admits] = [OF_CONTRACTS.includes(category), admittedBy(event)];
  if (!isOfContract && !(admits && OF_MEMBERS.includes(category))) return rows;
  return rows.concat({
    stream,
    position,
    version,
    event_id: event.id,
    type,
    recorded_at: event.recordedAt,
    contract_id: isOfContract ? id : null,
    team_only: !isShownTo(rightsOf('broker'), event),
    admits,
  });
}

/** Where each contract's events lie in the log, so that a reader's share is found without reading all of it. */
export const feedEventsView: View<FeedEventRow[], FeedEventRow> = {
  name: 'feed_events',
  version: 1,
  schema: `
    create table feed_events (
      stream text collate "C",
      position text collate "C",
      version integer not null,
      event_id uuid not null,
      type text not null,
      recorded_at timestamptz not null,
      contract_id uuid,
      team_only boolean not null,
      admits text collate "C",
      primary key (stream, position)
    );
    create index on feed_events (position);
    create index on feed_events (stream, admits, position) where admits is not null;
  `,
  key: ['stream', 'position'],
  aggregate: {
    category: EVERY_CATEGORY,
    initial: [],
    evolve: (rows, event: Recorded<DomainEvent> & Logged) => withRowOf(rows, event),
  },
  stateless: true,
  rowsOf: (rows) => rows,
};
