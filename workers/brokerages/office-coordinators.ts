import type { Brokerage } from '#domain/brokerages/brokerage.ts';
import { memberOf } from '#domain/teams/roster.ts';
import { type Accounts, loadAccount } from '#event-store/repositories.ts';

/**
 * The members' coordinators who are not members themselves. Anyone can be added to a team unasked, so this
 * leaves out those who never chose to work for the agent.
 */
export async function officeCoordinators(accounts: Accounts, brokerage: Brokerage): Promise<string[]> {
  const found = new Set<string>();
  for (const member of brokerage.members) {
    const { team = [], started = [] } = (await loadAccount(accounts, member.email)) ?? {};
    for (const { email } of team)
      if (started.includes(email) && !memberOf(brokerage, email)) found.add(email);
  }
  return [...found].sort();
}
