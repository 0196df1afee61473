import { lacksSecondFactor } from '#domain/brokerages/second-factor.ts';
import { isOnlyAdded } from '#domain/teams/leave-team.ts';
import type { AffiliationDependencies } from '#projections/brokerages/affiliation.ts';
import { rulesBinding } from '#projections/brokerages/factor-rules-view.ts';
import type { TeamAccess } from '#projections/identity/team-access.ts';
import { withSecondFactor } from '../identity/factors.ts';

/**
 * An agent can add anyone to their team unasked, so a brokerage's rule must not shut such a person out of their own
 * work, as it does those who chose the agent. While they lack a second factor, they lose only that agent's files.
 */
export const refuseWithoutFactor =
  (deps: AffiliationDependencies): TeamAccess['refuseTeamMember'] =>
  async (agent, email) => {
    if (!isOnlyAdded(agent, email)) return undefined;
    const rule = (await rulesBinding(deps, email)).find((each) => each.agent === agent.email);
    return rule && (await withSecondFactor(deps.db, [email])).size === 0
      ? lacksSecondFactor(rule.brokerage)
      : undefined;
  };
