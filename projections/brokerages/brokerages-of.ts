import { sql } from 'kysely';
import { type Brokerage, memberOf } from '#domain/brokerage/brokerage.ts';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import type { Address } from '#domain/places/address.ts';
import type { TimeZone } from '#domain/places/time-zones.ts';
import type { Brokerages } from '#event-store/repositories.ts';
import type { Database } from '../database.ts';

export interface Affiliation {
  /** The brokerage that someone is a member of. */
  own: Brokerage | null;
  invitedTo: Brokerage[];
}

export async function affiliationOf(
  { db, brokerages }: { db: Database; brokerages: Brokerages },
  email: string,
): Promise<Affiliation> {
  const { rows } = await sql<{ brokerage_id: string }>`
    select brokerage_id from brokerage_members where email = ${email} order by brokerage_id`.execute(db);
  const found = (await Promise.all(rows.map((row) => brokerages.load(row.brokerage_id)))).filter(
    (brokerage) => brokerage !== null,
  );
  return {
    own: found.find((brokerage) => memberOf(brokerage, email)) ?? null,
    invitedTo: found.filter(({ invitations }) =>
      invitations.some((invitation) => invitation.email === email),
    ),
  };
}

/** The agents who have contracts on file with a brokerage, members or not. */
export async function agentsOnFile(
  db: Database,
  brokerageId: string,
): Promise<{ email: string; open: number }[]> {
  const { rows } = await sql<{ email: string; open: number }>`
    select agent_email as email, count(*) filter (where status = 'Pending' and not archived)::int as open
    from contract_summaries where brokerage_id = ${brokerageId} group by 1 order by 1`.execute(db);
  return rows;
}

type UnfiledContract = Address & { contract_id: string; time_zone: TimeZone; closing_date: CalendarDate };

/** An agent's open contracts that no brokerage has, by closing date. */
export async function unfiledContracts(
  db: Database,
  agent: string,
  limit: number,
): Promise<UnfiledContract[]> {
  const { rows } = await sql<UnfiledContract>`
    select contract_id, address, apartment, city, state, zipcode, time_zone, closing_date from contract_summaries
    where agent_email = ${agent} and status = 'Pending' and not archived and brokerage_id is null
    order by closing_date, contract_id limit ${limit}`.execute(db);
  return rows;
}
