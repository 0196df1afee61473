import { type RawBuilder, sql } from 'kysely';
import { sidesOverlap } from '#domain/side.ts';
import type { SetAside } from '../runner/set-aside/set-aside.ts';
import { onSide } from './on-side.ts';
import type { AgentSide } from './workload.ts';

/** Whose contracts a report covers: a brokerage's, or those of some agents (at least one), each on a side. */
export type Scope = { brokerageId: string; agent?: string | undefined } | { agents: readonly AgentSide[] };

/** SQL condition: the row of `table` (facts or summaries) is in the scope. */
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

/** Whether a set-aside stream belongs to the agents or the brokerage that a list or a report covers. */
export function isInScope({ agent_email, side, brokerage_id }: SetAside, scope: Scope): boolean {
  if ('brokerageId' in scope)
    return brokerage_id === scope.brokerageId && agent_email === (scope.agent ?? agent_email);
  // If the stream's side is unknown, only people who work on both sides may be told.
  return scope.agents.some(
    (each) => each.agent === agent_email && (side ? sidesOverlap(side, each.side) : each.side === 'both'),
  );
}
