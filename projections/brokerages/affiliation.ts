import { sql } from 'kysely';
import type { Brokerage } from '#domain/brokerages/brokerage.ts';
import { memberOf } from '#domain/teams/roster.ts';
import { type Accounts, type Brokerages, loadAccount } from '#event-store/repositories.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import type { Database } from '../database.ts';

interface Affiliation {
  /** The brokerage that someone is a member of. */
  own: Brokerage | null;
  invitedTo: Brokerage[];
}

export interface AffiliationDependencies {
  db: Database;
  accounts: Accounts;
  brokerages: Brokerages;
}

/**
 * The view lists invitations, and members who joined under 0.1.0. It can lag, so members who joined later are
 * also found through their account, which records the brokerage's id before they join.
 */
export async function affiliationOf(
  { db, accounts, brokerages }: AffiliationDependencies,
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
