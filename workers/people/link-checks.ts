// The queue of streams after whose change a link may have lapsed. No link waits for it in order to end: it only
// brings the replacement.

import { sql } from 'kysely';
import { contractIdsOf } from '#projections/contracts/list-contracts.ts';
import type { Database } from '#projections/database.ts';
import type { EventHandler } from '../dependencies.ts';

export interface LinkCheck {
  id: string;
  /** A contract's, its activity's, or its agent's account's. */
  stream: string;
}

const CAUSES = [
  'TeamMemberRemoved',
  'TeamMemberLeft',
  'TeamMemberSideChanged',
  'ContractReassigned',
  'SideCorrected',
  'CreationCorrected',
  // Someone can be shown a link in the very moment of their removal, and a mail can replace one that has lapsed.
  'LinkGiven',
  'LinkShown',
  'LinkInvitationFailed',
];

export const queueLinkChecks: EventHandler[] = CAUSES.map((type) => ({
  type,
  async react({ stream }, tx): Promise<void> {
    await sql`insert into link_checks (stream) values (${stream})`.execute(tx);
  },
}));

export async function queueChecksOfAgent(db: Database, agentEmail: string): Promise<void> {
  await sql`
    insert into link_checks (stream)
    select distinct 'contract-' || contract_id from client_link_tokens
    where contract_id = any(${await contractIdsOf(db, agentEmail)})`.execute(db);
}

/** A check that is not finished within a minute is given out again. */
export async function claimChecks(db: Database): Promise<LinkCheck[]> {
  const { rows } = await sql<LinkCheck>`
    update link_checks set leased_until = now() + interval '1 minute'
    where id in (
      select id from link_checks where leased_until is null or leased_until < now() limit 20 for update skip locked
    ) returning id, stream`.execute(db);
  return rows;
}

export async function finishCheck(db: Database, { id }: LinkCheck): Promise<void> {
  await sql`delete from link_checks where id = ${id}`.execute(db);
}
