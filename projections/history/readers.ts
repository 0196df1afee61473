import { type RawBuilder, sql } from 'kysely';
import type { Reader } from '#domain/history/reader.ts';
import { sidesMeet } from '../teams/on-side.ts';

const lastAdmission = (stream: RawBuilder<unknown>, admitted: RawBuilder<unknown>): RawBuilder<string> =>
  sql`(select max(position) from feed_events where stream = ${stream} and admits = ${admitted})`;

const toContract = (admitted: string): RawBuilder<string> =>
  lastAdmission(sql`'contract-' || c.contract_id`, sql.lit(admitted));

/** Both partial indexes on the agent serve this condition. */
const DELETED_OR_NOT = sql`(c.archived or not c.archived)`;

/**
 * A subquery with a row for each way in which someone may read a contract's history: as its agent, a coordinator
 * or a broker. Only a broker's row has a `brokerage_id`. `since` is the position at which that way opened, or
 * null if it was always open. The views can lag, so this only finds candidates: rights are checked in the log.
 */
export const READERS = sql`(
  select c.contract_id, c.agent_email as email, null::uuid as brokerage_id, ${toContract('agent')} as since
  from contract_summaries c where ${DELETED_OR_NOT}
  union all
  select c.contract_id, t.member_email, null, greatest(
    ${toContract('agent')},
    case when t.side <> 'both' then ${toContract('side')} end,
    ${lastAdmission(sql`'account-' || t.account_id`, sql`t.member_email`)})
  from contract_summaries c join team_members t using (agent_email)
  where ${DELETED_OR_NOT} and ${sidesMeet('c.side', 't.side')}
  union all
  select c.contract_id, m.email, brokerage_id, greatest(
    ${toContract('brokerage')},
    ${lastAdmission(sql`'brokerage-' || brokerage_id`, sql`m.email`)})
  from contract_summaries c join brokerage_members m using (brokerage_id) where m.supervises
)`;

/** SQL condition: the row `r` of `READERS` is this reader's. */
export const isReader = ({ email, brokerageId }: Reader): RawBuilder<boolean> =>
  sql`r.email = ${email} ${brokerageId ? sql`and r.brokerage_id = ${brokerageId}` : sql``}`;
