// A queued stream whose change may have made a link lapse. A lapsed link stops working at once, without this
// check, which only issues the replacement.

import { sql } from 'kysely';
import { contractIdsOf } from '#projections/contracts/list-contracts.ts';
import type { Database } from '#projections/database.ts';
import type { EventHandler } from '../dependencies.ts';

interface LinkCheck {
  id: string;
  /** The stream of a contract, of its activity, or of its agent's account. */
  stream: string;
}

const CAUSES = [
  'TeamMemberRemoved',
  'TeamMemberLeft',
  'TeamMemberSideChanged',
  'ContractReassigned',
  'SideCorrected',
  'CreationCorrected',
  // A link can be shown to someone just as they are removed, and sending a mail can replace a lapsed link.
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

/** Leases checks for a minute, after which an unfinished check can be claimed again. */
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
