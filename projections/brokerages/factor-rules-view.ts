import { sql } from 'kysely';
import { type Brokerage, brokerageAggregate } from '#domain/brokerages/brokerage.ts';
import { isOnlyAdded } from '#domain/teams/leave-team.ts';
import { memberOf } from '#domain/teams/roster.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import { lookup } from '../database.ts';
import { unlessAway } from '../runner/upgrade/away.ts';
import type { View } from '../runner/view.ts';
import type { AffiliationDependencies } from './affiliation.ts';
import { hasOpenFiles } from './files.ts';

interface FactorRuleRow {
  email: string;
  brokerage_id: string;
}

/** The members and former members of brokerages that require a second factor. */
export const factorRulesView: View<Brokerage | null, FactorRuleRow> = {
  name: 'second_factor_rules',
  version: 2,
  schema: `
    create table second_factor_rules (email text collate "C", brokerage_id uuid, primary key (email, brokerage_id));
  `,
  key: ['email', 'brokerage_id'],
  aggregate: brokerageAggregate,
  rowsOf: (brokerage, id) =>
    brokerage?.requiresSecondFactor
      ? [...new Set([...brokerage.members.map(({ email }) => email), ...brokerage.leavers])].map((email) => ({
          email,
          brokerage_id: id,
        }))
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

/** The rules that may bind an address. Every request asks, so it reads only small views. */
export const listedRules = lookup<FactorRuleRow>(
  (emails) => sql`
    select asked, email, brokerage_id from unnest(${emails}::text[]) as asked, lateral (
      select * from second_factor_rules
      where email = any (array(select agent_email from team_members where member_email = asked) || asked)
    ) rules order by email`,
);

/** Those that do, checked against the streams, so that leaving or lifting a rule counts at once. */
export async function rulesBinding(deps: AffiliationDependencies, email: string): Promise<FactorRule[]> {
  const rules: FactorRule[] = [];
  for (const { email: member, brokerage_id } of await listedRules(deps.db, email)) {
    const brokerage = await unlessUnreadable(deps.brokerages.load(brokerage_id));
    if (!brokerage?.requiresSecondFactor) continue;
    const agent = member === email ? null : await loadAccount(deps.accounts, member);
    if (member !== email && !agent?.team.some((each) => each.email === email)) continue;
    const isMember = memberOf(brokerage, member);
    const asked = hasOpenFiles(deps.db, member, brokerage_id);
    // A member is bound either way, so only a former one has to wait while the view of files is rebuilt.
    const hasFiles = isMember ? ((await unlessAway(asked)) ?? true) : await asked;
    if (isMember || hasFiles)
      rules.push({ brokerage, agent: agent?.email ?? null, unasked: isOnlyAdded(agent, email), hasFiles });
  }
  return rules;
}
