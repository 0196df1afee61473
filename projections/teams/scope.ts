import { type RawBuilder, sql } from 'kysely';
import type { Instant } from '#domain/calendar/dates.ts';
import { onSide } from './on-side.ts';
import type { AgentSide } from './workload.ts';

/** Whose contracts a report covers: a brokerage's, or those of some agents (at least one), each on a side. */
export type Scope = { brokerageId: string; agent?: string | undefined } | { agents: readonly AgentSide[] };

/** Holds for the rows of a table, of facts or of summaries, that belong to the scope. */
export function inScope(table: string, scope: Scope): RawBuilder<boolean> {
  const agentIs = (email: string): RawBuilder<boolean> => sql`${sql.ref(`${table}.agent_email`)} = ${email}`;
  if ('brokerageId' in scope) {
    return sql`${sql.ref(`${table}.brokerage_id`)} = ${scope.brokerageId} and ${scope.agent ? agentIs(scope.agent) : sql`true`}`;
  }
  const each = scope.agents.map(
    ({ agent, side }) => sql`(${agentIs(agent)} and ${onSide(`${table}.side`, side)})`,
  );
  return sql`(${sql.join(each, sql` or `)})`;
}

/** Holds for the rows that were true at an instant, or with none, for those that are true now. */
export function heldAt(table: string, asOf: Instant | undefined): RawBuilder<boolean> {
  const [from, to] = [sql.ref(`${table}.valid_from`), sql.ref(`${table}.valid_to`)];
  return asOf ? sql`${from} <= ${asOf} and (${to} is null or ${to} > ${asOf})` : sql`${to} is null`;
}
