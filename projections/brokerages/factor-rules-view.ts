import { sql } from 'kysely';
import { type Brokerage, brokerageAggregate } from '#domain/brokerages/brokerage.ts';
import { isOnlyAdded } from '#domain/teams/leave-team.ts';
import { memberOf } from '#domain/teams/roster.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import type { View } from '../runner/view.ts';
import type { AffiliationDependencies } from './affiliation.ts';

interface FactorRuleRow {
  email: string;
  brokerage_id: string;
}

/** The members of brokerages that require a second factor. */
export const factorRulesView: View<Brokerage | null, FactorRuleRow> = {
  name: 'second_factor_rules',
  version: 1,
  schema: `
    create table second_factor_rules (email text collate "C", brokerage_id uuid, primary key (email, brokerage_id));
    create index on second_factor_rules (brokerage_id);
  `,
  key: ['email', 'brokerage_id'],
  aggregate: brokerageAggregate,
  rowsOf: (brokerage, id) =>
    brokerage?.requiresSecondFactor
      ? brokerage.members.map(({ email }) => ({ email, brokerage_id: id }))
      : [],
};

/**
 * A brokerage's rule binds its members and their coordinators. Someone who left is bound while they have open files
 * there, or a thief with their password would only have to leave.
 */
export interface FactorRule {
  brokerage: Brokerage;
  /** The agent whose team the person is on. Null if they are that agent themselves. */
  agent: string | null;
  /** They were only added to that team, and never chose the agent. */
  unasked: boolean;
  /** The agent has open files there. */
  hasFiles: boolean;
}

/** The rules that the views say bind someone. It is one query, since every request asks. */
export async function listedRules(
  { db }: AffiliationDependencies,
  email: string,
): Promise<(FactorRuleRow & { has_files: boolean })[]> {
  const agents = sql`array(select agent_email from team_members where member_email = ${email}) || ${email}::text`;
  const { rows } = await sql<FactorRuleRow & { has_files: boolean }>`
    select email, brokerage_id, bool_or(has_files) as has_files from (
      select email, brokerage_id, false as has_files from second_factor_rules where email = any (${agents})
      union all
      select agent_email, brokerage_id, true from contract_summaries
      where agent_email = any (${agents}) and status = 'Pending' and not archived
        and brokerage_id in (select brokerage_id from second_factor_rules)
    ) bound group by email, brokerage_id order by email`.execute(db);
  return rows;
}

/** The same, checked against the streams, so that leaving or lifting a rule counts at once. */
export async function rulesBinding(deps: AffiliationDependencies, email: string): Promise<FactorRule[]> {
  const rules: FactorRule[] = [];
  for (const { email: member, brokerage_id, has_files: hasFiles } of await listedRules(deps, email)) {
    const brokerage = await unlessUnreadable(deps.brokerages.load(brokerage_id));
    if (!brokerage?.requiresSecondFactor || !(hasFiles || memberOf(brokerage, member))) continue;
    const agent = member === email ? null : await loadAccount(deps.accounts, member);
    if (member === email || agent?.team.some((each) => each.email === email))
      rules.push({ brokerage, agent: agent?.email ?? null, unasked: isOnlyAdded(agent, email), hasFiles });
  }
  return rules;
}
