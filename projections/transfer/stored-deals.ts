import { sql } from 'kysely';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import type { ContractStatus } from '#domain/contracts/contract.ts';
import type { Side } from '#domain/side.ts';
import type { Deal } from '#domain/transfer/same-deal.ts';
import type { Database } from '../database.ts';

export interface StoredDeal extends Deal {
  contract_id: string;
  agent_email: string;
  side: Side;
  archived: boolean;
  closing: CalendarDate;
  status: ContractStatus;
}

/** Possible duplicates of imported rows: same id, same acceptance date, or open and same house number. */
export async function findStoredDeals(
  db: Database,
  agent: string,
  { ids, dates, houseNumbers }: Record<'ids' | 'dates' | 'houseNumbers', string[]>,
): Promise<StoredDeal[]> {
  const { rows } = await sql<StoredDeal>`
    select contract_id, agent_email, side, archived, address, apartment, city, zipcode, closing_date as closing,
      acceptance_date as contract_acceptance_date,
      case when closed_on is not null and status = 'Pending' then 'Closed' else status end as status
    from contract_summaries
    where contract_id = any(${ids}::uuid[])
      or (agent_email = ${agent} and (acceptance_date = any(${dates}::date[])
        or (status = 'Pending' and not archived and split_part(address, ' ', 1) = any(${houseNumbers}::text[]))))
    order by archived desc`.execute(db);
  return rows;
}

export interface OfficeDeal extends Deal {
  side: Side;
  file_number: string | null;
}

/** A brokerage's files of other agents than this one, that were accepted on one of these days. */
export async function findOfficeDeals(
  db: Database,
  { brokerageId, agent }: { brokerageId: string; agent: string },
  dates: readonly string[],
): Promise<OfficeDeal[]> {
  const { rows } = await sql<OfficeDeal>`
    select side, file_number, address, apartment, city, zipcode, acceptance_date as contract_acceptance_date
    from contract_summaries
    where brokerage_id = ${brokerageId} and agent_email <> ${agent} and acceptance_date = any(${dates}::date[])
      and not archived`.execute(db);
  return rows;
}
