import { type RawBuilder, sql } from 'kysely';

/**
 * Whether a row of `contract_summaries` is a file at rest whose agent has left its brokerage. Lists of work leave
 * these out, since their team cannot act on them. It grants nothing: `accessTo` decides rights.
 */
export function isReadOnly(summary: string): RawBuilder<boolean> {
  const file = sql.table(summary);
  return sql`(${file}.at_rest and not exists (
    select from brokerage_members member
    where member.joined and (member.email, member.brokerage_id) = (${file}.agent_email, ${file}.brokerage_id)
  ))`;
}
