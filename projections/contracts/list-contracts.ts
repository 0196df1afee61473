import { type RawBuilder, sql } from 'kysely';
import type { CalendarDate, Instant } from '#domain/calendar/dates.ts';
import { wallClocksAt } from '#domain/calendar/wall-clock.ts';
import type { ContractStatus } from '#domain/contracts/contract.ts';
import type { ReviewState } from '#domain/contracts/filing.ts';
import type { ListOrder } from '#domain/contracts/list-order.ts';
import type { PartyRole } from '#domain/contracts/party.ts';
import type { Relation } from '#domain/contracts/rights.ts';
import type { Side } from '#domain/side.ts';
import { amongChanged, type LivePageRequest } from '../changed-rows.ts';
import { type Database, prepared } from '../database.ts';
import { fetchRows } from '../fetch-rows.ts';
import { type Page, pageOf } from '../page.ts';
import { onSide } from '../teams/on-side.ts';
import { inScope } from '../teams/scope.ts';
import type { AgentSide } from '../teams/workload.ts';
import { AGENT_NAME, type ContractCursor, placeOf, sortKey } from './list-order.ts';
import { type ListedContract, type StoredListing, toListed } from './listed-contract.ts';
import {
  excerptOf,
  matchesContract,
  matchingNote,
  type SearchedPerson,
  searchedBy,
  whoMatches,
} from './search-text.ts';

/** Which contracts to list: an agent's on one side, several agents', those naming a party in given roles, or a brokerage's. */
export type Whose =
  | { agent: string; side: Side }
  | { agents: readonly AgentSide[] }
  | { party: string; roles: readonly PartyRole[] }
  | { brokerage: string; ofAgent: string | undefined; reviews: readonly ReviewState[] | undefined };

const ARCHIVED = { no: sql`not c.archived`, only: sql`c.archived`, too: sql`(c.archived or not c.archived)` };

const COLUMNS = sql`c.contract_id, c.agent_email, c.status as contract_status, c.address, c.apartment, c.city, c.state,
  c.zipcode, c.time_zone, c.sale_price_cents::float8, c.acceptance_date as contract_acceptance_date, c.closing_date,
  c.closed_on, c.cancelled_on, c.archived, c.file_number, c.review_state, c.side, c.clients,
  ${AGENT_NAME} as agent_name`;

interface Row extends StoredListing {
  relation: Relation;
  people?: SearchedPerson[];
  sort_key?: string;
  note?: string | null;
}

export interface ListRequest extends LivePageRequest<ContractCursor> {
  places?: 'yes' | undefined;
  whose: Whose;
  status?: ContractStatus | undefined;
  side?: Side | undefined;
  archived: keyof typeof ARCHIVED;
  accepted_on?: CalendarDate | undefined;
  /** Words to search for. */
  q?: string | undefined;
  order: ListOrder;
  now: Instant;
}

function source(whose: Whose): RawBuilder<unknown> {
  if ('agent' in whose) {
    return sql`from contract_summaries c
      where c.agent_email = ${whose.agent} and ${onSide('c.side', whose.side)}`;
  }
  if ('agents' in whose) return sql`from contract_summaries c where ${inScope('c', whose)}`;
  if ('brokerage' in whose) {
    return sql`from contract_summaries c where c.brokerage_id = ${whose.brokerage}
      ${whose.ofAgent ? sql`and c.agent_email = ${whose.ofAgent}` : sql``}
      ${whose.reviews ? sql`and c.review_state = any(${whose.reviews})` : sql``}`;
  }
  return sql`from contract_people p join contract_summaries c using (contract_id)
    where p.email = ${whose.party} and p.roles && ${whose.roles}`;
}

export async function listContracts(
  db: Database,
  request: ListRequest,
): Promise<Page<ListedContract, ContractCursor>> {
  const { whose, status, side, archived, accepted_on: accepted, q, order, cursor, limit, now } = request;
  const { changed, until_cursor: end } = request;
  const [beyond, direction] = order === 'latest' ? [sql`<`, sql`desc`] : [sql`>`, sql`asc`];
  const steps = 'party' in whose ? sql`coalesce(c.shared_steps -> p.relation, c.steps)` : sql`c.steps`;
  const relation = 'party' in whose ? sql<Relation>`p.relation` : sql<Relation>`'agent'::text`;
  const matches = matchesContract(q ?? '', relation);
  const note = q && !('party' in whose) ? matchingNote(q) : sql`null`;
  const sortedAt = (cursor ?? end)?.[4] ?? now;
  const key = sortKey(order, steps, sortedAt);
  const place = [...(key ? [sql`(${key}) collate "C"`] : []), sql`c.closing_date`, sql`c.contract_id`];
  const isBeyond = (row: ContractCursor): RawBuilder<unknown> =>
    sql`(${sql.join(place)}) ${beyond} (${sql.join([...(key ? [row[3]] : []), row[0], row[1]])})`;
  const listing = sql<Row>`
    select ${COLUMNS}, ${steps} as steps, ${relation} as relation ${key ? sql`, ${key} as sort_key` : sql``}
      ${q ? sql`, c.people, case when not (${matches}) then ${note} end as note` : sql``}
    ${source(whose)} and ${ARCHIVED[archived]}
      ${q ? sql`and (${matches} or ${note} is not null)` : sql``}
      ${status ? sql`and c.status = ${status}` : sql``}
      ${side ? sql`and c.side = ${side}` : sql``}
      ${accepted ? sql`and c.acceptance_date = ${accepted}` : sql``}
      ${cursor ? sql`and ${isBeyond(cursor)}` : sql``}
      ${amongChanged('c.contract_id', changed)} ${end ? sql`and not (${isBeyond(end)})` : sql``}
    order by ${sql.join(place.map((part) => sql`${part} ${direction}`))} limit ${limit + 1}`;
  // The best plan for a search, a team or a brokerage depends on its size.
  const rows = await fetchRows(db, 'agent' in whose && !q ? prepared(listing) : listing, limit);

  const page = pageOf(
    rows,
    limit,
    ({ closing_date: date, contract_id: id, sort_key }): ContractCursor =>
      sort_key === undefined ? [date, id] : [date, id, order, sort_key, sortedAt],
  );
  const clockIn = wallClocksAt(now);
  const items = page.items.map((row) => {
    const listed = toListed(row, clockIn(row.time_zone));
    if (request.places) listed.place = placeOf(order, row);
    if ('party' in whose) listed.review_state = null;
    const [agent, ...parties] = (row.people ?? []).map((person) => searchedBy(row.relation, person));
    if (q && agent) listed.matched = whoMatches([{ ...agent, name: row.agent_name }, ...parties], listed, q);
    if (q && row.note) listed.matched_note = excerptOf(row.note, q);
    return listed;
  });
  return { items, next: page.next };
}

/** All of an agent's contracts that are not archived. */
export async function contractIdsOf(db: Database, agentEmail: string): Promise<string[]> {
  const { rows } = await sql<{ contract_id: string }>`
    select contract_id from contract_summaries where agent_email = ${agentEmail} and not archived`.execute(
    db,
  );
  return rows.map((row) => row.contract_id);
}

/** Which of these agents have a contract on the given side. */
export async function agentsWithContracts(db: Database, agents: readonly AgentSide[]): Promise<string[]> {
  if (agents.length === 0) return [];
  const { rows } = await sql<{ agent_email: string }>`
    select distinct agent_email from contract_summaries c
    where ${inScope('c', { agents })} and not archived order by agent_email`.execute(db);
  return rows.map((row) => row.agent_email);
}
