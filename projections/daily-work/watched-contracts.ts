import { sql } from 'kysely';
import type { Database } from '../database.ts';

/** Of these contracts, those that one of these people may be able to see. The streams decide whether they can. */
export async function contractsWatchedBy(
  db: Database,
  emails: readonly string[],
  contractIds: readonly string[],
): Promise<Set<string>> {
  const { rows } = await sql<{ contract_id: string }>`
    select contract_id from contract_summaries c
    where contract_id = any(${contractIds}) and (
      agent_email = any(${emails})
      or agent_email in (select agent_email from team_members where member_email = any(${emails}))
      or brokerage_id in (select brokerage_id from brokerage_members where supervises and email = any(${emails}))
      or contract_id in (
        select contract_id from contract_people where contract_id = any(${contractIds}) and email = any(${emails})
      )
    )`.execute(db);
  return new Set(rows.map(({ contract_id }) => contract_id));
}
