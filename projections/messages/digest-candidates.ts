import { type RawBuilder, sql } from 'kysely';
import type { Instant } from '#domain/calendar/dates.ts';
import { DAYS_AHEAD } from '#domain/messages/due-steps.ts';
import { OPEN_TODOS } from '../daily-work/list-todos.ts';
import type { Database } from '../database.ts';
import { sidesMeet } from '../teams/on-side.ts';

// The views only find who may need a digest. Its content is decided from the streams when it is sent.

/** A row for each open contract that one of the addresses may see: by being named on it, or through a team. */
function openContractsOf(emails: readonly string[]): RawBuilder<unknown> {
  return sql`(
    select distinct on (email, contract_id) * from (
      select p.email, p.relation, p.quiet_on, c.* from contract_people p join contract_summaries c using (contract_id)
      where p.email = any(${emails}) and p.relation <> 'stranger' and not p.muted and c.status = 'Pending'
      union all
      select t.member_email, 'agent', null, c.* from team_members t join contract_summaries c using (agent_email)
      where t.member_email = any(${emails}) and ${sidesMeet('t.side', 'c.side')}
        and c.status = 'Pending' and not c.archived
    ) seen order by email, contract_id, relation <> 'agent'
  )`;
}

/** The contracts that are now within one of the address's digest windows, or on which it has a to-do due. */
function dueContractsOf(emails: readonly string[], at: Instant): RawBuilder<unknown> {
  const now = sql`(${at}::timestamptz at time zone time_zone)`;
  return sql`(
    select email, contract_id, agent_email, min(due) as first_due, bool_and(catching_up) as catching_up from (
      select email, contract_id, agent_email, min(w.due) as due,
        coalesce(bool_or(${now}::date in (w."quietOn", quiet_on)), false) as catching_up
      from ${openContractsOf(emails)} open join digest_windows using (contract_id),
        json_to_recordset(windows -> relation) as w (due date, "from" date, until timestamp, "quietOn" date)
      where coalesce(w."from" <= ${now}::date, true) and coalesce(${now} < w.until, true)
      group by email, contract_id, agent_email
      union all
      -- A to-do is no reason to send a mail in the moment that it is typed.
      select holder, contract_id, agent_email, due_date, (added_at at time zone time_zone)::date = ${now}::date
      from ${OPEN_TODOS} todo
      where holder = any(${emails}) and due_date <= ${now}::date + ${DAYS_AHEAD}::int
        and coalesce(snoozed_until <= ${now}::date, true)
    ) due
    where not exists (select from reminder_stops where (email, contract_id) = (due.email, due.contract_id))
    group by email, contract_id, agent_email
  )`;
}

/** Addresses on contracts and on teams, in order: all of them, or those of the given contracts. */
export async function namedAddresses(
  db: Database,
  page: { after: string; limit: number; contractIds: readonly string[] | undefined },
): Promise<string[]> {
  const { after, limit, contractIds } = page;
  const agents = sql`select agent_email from contract_summaries where contract_id = any(${contractIds})`;
  const { rows } = await sql<{ email: string }>`
    (select distinct email from contract_people
     where email > ${after} and ${contractIds ? sql`contract_id = any(${contractIds})` : sql`true`} order by 1 limit ${limit})
    union
    (select distinct member_email from team_members
     where member_email > ${after} and ${contractIds ? sql`agent_email in (${agents})` : sql`true`} order by 1 limit ${limit})
    order by email limit ${limit}
  `.execute(db);
  return rows.map(({ email }) => email);
}

/** The zone of each address's oldest open contract, or else of its to-dos'. An address with neither is left out. */
export async function defaultZones(db: Database, emails: readonly string[]): Promise<Map<string, string>> {
  const { rows } = await sql<{ email: string; time_zone: string }>`
    select distinct on (email) email, time_zone from (
      select email, time_zone, 1 as rank, created_at, contract_id from ${openContractsOf(emails)} open
      union all
      select holder, time_zone, 2, created_at, contract_id from ${OPEN_TODOS} todo where holder = any(${emails})
    ) zones order by email, rank, created_at, contract_id
  `.execute(db);
  return new Map(rows.map((row) => [row.email, row.time_zone]));
}

export interface Occasion {
  at: Instant;
  /** Passes over a contract on its window's `quietOn` day, and on the person's `quiet_on`. */
  allowsCatchingUp?: boolean;
}

/** Each address that has something due, once for each agent on whose contracts it is. */
export async function dueAddresses(
  db: Database,
  emails: readonly string[],
  { at, allowsCatchingUp = false }: Occasion,
): Promise<{ account: string; email: string }[]> {
  const { rows } = await sql<{ account: string; email: string }>`
    select distinct agent_email as account, email from ${dueContractsOf(emails, at)} due
    where not (catching_up and ${allowsCatchingUp})
  `.execute(db);
  return rows;
}

/** The most urgent contracts for one digest, leaving out those whose agent may not mail the address yet. */
export async function dueContracts(
  db: Database,
  { email, at, limit }: { email: string; at: Instant; limit: number },
): Promise<{ ids: string[]; total: number }> {
  const { rows } = await sql<{ contract_id: string; total: number }>`
    select contract_id, count(*) over ()::int as total from ${dueContractsOf([email], at)} due
    where agent_email = email or exists (
      select from mailed_addresses
      where (account_email, email) = (due.agent_email, due.email) and admitted_on is not null
    )
    order by first_due, contract_id limit ${limit}
  `.execute(db);
  return { ids: rows.map((row) => row.contract_id), total: rows[0]?.total ?? 0 };
}
