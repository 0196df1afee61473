import { sql } from 'kysely';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import type { Address } from '#domain/places/address.ts';
import type { TimeZone } from '#domain/places/time-zones.ts';
import type { Database } from '../database.ts';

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

export async function hasOpenFiles(db: Database, agent: string, brokerageId: string): Promise<boolean> {
  const { rows } = await sql`
    select from contract_summaries
    where agent_email = ${agent} and brokerage_id = ${brokerageId} and status = 'Pending' and not archived limit 1`.execute(
    db,
  );
  return rows.length > 0;
}

type UnfiledContract = Address & { contract_id: string; time_zone: TimeZone; closing_date: CalendarDate };

/** An agent's unfiled open contracts, by closing date. A closed sale is not open, even if steps remain. */
export async function unfiledContracts(
  db: Database,
  agent: string,
  limit: number,
): Promise<UnfiledContract[]> {
  const { rows } = await sql<UnfiledContract>`
    select contract_id, address, apartment, city, state, zipcode, time_zone, closing_date from contract_summaries
    where agent_email = ${agent} and status = 'Pending' and closed_on is null and not archived and brokerage_id is null
    order by closing_date, contract_id limit ${limit}`.execute(db);
  return rows;
}

/** Filed contracts that still wait for their number, oldest first. */
export async function unnumberedContracts(db: Database): Promise<string[]> {
  const { rows } = await sql<{ contract_id: string }>`
    select contract_id from contract_summaries where brokerage_id is not null and file_number is null
    order by created_at limit 1000`.execute(db);
  return rows.map((row) => row.contract_id);
}
