import { sql } from 'kysely';
import { type Brokerage, memberOf } from '#domain/brokerages/brokerage.ts';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import type { Address } from '#domain/places/address.ts';
import type { TimeZone } from '#domain/places/time-zones.ts';
import { type Accounts, type Brokerages, loadAccount } from '#event-store/repositories.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import type { Database } from '../database.ts';

export interface Affiliation {
  /** The brokerage that someone is a member of. */
  own: Brokerage | null;
  invitedTo: Brokerage[];
}

export interface AffiliationParts {
  db: Database;
  accounts: Accounts;
  brokerages: Brokerages;
}

/**
 * The view finds invitations, and members who joined under 0.1.0. It can lag, so a later member is also found
 * through their account, which names the brokerage before they join it.
 */
export async function affiliationOf(
  { db, accounts, brokerages }: AffiliationParts,
  email: string,
): Promise<Affiliation> {
  const [account, { rows }] = await Promise.all([
    loadAccount(accounts, email),
    sql<{ brokerage_id: string }>`
      select brokerage_id from brokerage_members where email = ${email} order by brokerage_id`.execute(db),
  ]);
  const ids = new Set([account?.brokerageId ?? [], ...rows.map((row) => row.brokerage_id)].flat());
  const found = (await Promise.all([...ids].map((id) => unlessUnreadable(brokerages.load(id))))).filter(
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

/** An agent's open contracts that no brokerage has, by closing date. A sale that has closed is not one, whatever steps remain. */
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
