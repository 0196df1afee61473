import { sql } from 'kysely';
import type { CalendarDate, Instant } from '#domain/calendar/dates.ts';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import { reviewsOf } from '#domain/contracts/checklist/document-review.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import type { TimeZone } from '#domain/places/time-zones.ts';
import { amongChanged, type LivePageRequest } from '../changed-rows.ts';
import type { Database } from '../database.ts';
import { type Page, pageOf } from '../page.ts';
import type { View } from '../runner/view.ts';

export interface QueueRow {
  contract_id: string;
  document_id: string;
  /** Its place among the contract's documents, which orders those that came together. */
  place: number;
  brokerage_id: string;
  agent_email: string;
  sha256: string;
  media_type: string;
  waiting_since: Instant;
  /** The day of `waiting_since` at the property. */
  waiting_on: CalendarDate;
  time_zone: TimeZone;
}

/** One row for each document that waits for a broker. */
export const reviewQueueView: View<Contract | null, QueueRow> = {
  name: 'review_queue',
  version: 1,
  schema: `
    create table review_queue (
      contract_id uuid not null,
      document_id uuid not null,
      place int not null,
      brokerage_id uuid not null,
      agent_email text not null,
      sha256 text not null,
      media_type text not null,
      waiting_since timestamptz not null,
      waiting_on date not null,
      time_zone text not null,
      primary key (contract_id, document_id)
    );
    create index on review_queue (brokerage_id, waiting_since, contract_id, place);
  `,
  key: ['contract_id', 'document_id'],
  aggregate: contractAggregate,
  rowsOf(contract): QueueRow[] {
    if (!contract?.filing || contract.archive) return [];
    const { id, filing, agent, property, documents } = contract;
    return reviewsOf(contract).flatMap(({ document, version, waitingSince }) => {
      if (!waitingSince) return [];
      return {
        contract_id: id,
        document_id: document.id,
        place: documents.indexOf(document),
        brokerage_id: filing.brokerageId,
        agent_email: agent.email,
        sha256: version.sha256,
        media_type: version.mediaType,
        waiting_since: waitingSince,
        waiting_on: todayAt(waitingSince, property.timeZone),
        time_zone: property.timeZone,
      };
    });
  },
};

export interface QueueFilter {
  brokerageId: string;
  agent?: string | undefined;
  contract_id?: string | undefined;
}

const matching = ({ brokerageId, agent, contract_id }: QueueFilter): ReturnType<typeof sql> => sql`
  brokerage_id = ${brokerageId}
  ${agent ? sql`and agent_email = ${agent}` : sql``}
  ${contract_id ? sql`and contract_id = ${contract_id}` : sql``}`;

type Cursor = [waitingSince: Instant, contractId: string, place: number];

/** Oldest first. */
export async function listQueue(
  db: Database,
  { cursor, limit, changed, until_cursor: end, ...filter }: LivePageRequest<Cursor> & QueueFilter,
): Promise<Page<QueueRow, Cursor>> {
  const { rows } = await sql<QueueRow>`
    select * from review_queue where ${matching(filter)}
      ${cursor ? sql`and (waiting_since, contract_id, place) > (${sql.join(cursor)})` : sql``}
      ${amongChanged('contract_id', changed)}
      ${end ? sql`and (waiting_since, contract_id, place) <= (${sql.join(end)})` : sql``}
    order by waiting_since, contract_id, place limit ${limit + 1}`.execute(db);
  return pageOf(rows, limit, (row) => [row.waiting_since, row.contract_id, row.place]);
}

type DayCount = Pick<QueueRow, 'waiting_since' | 'time_zone'> & { count: number };

/** How many documents wait from each day, with an instant of that day. */
export async function countQueueByDay(db: Database, filter: QueueFilter): Promise<DayCount[]> {
  const { rows } = await sql<DayCount>`
    select min(waiting_since) as waiting_since, time_zone, count(*)::int as count
    from review_queue where ${matching(filter)} group by waiting_on, time_zone`.execute(db);
  return rows;
}
