import type { Refused } from '#domain/decision.ts';
import type { Account } from '#domain/identity/account.ts';
import type { Accounts } from '#event-store/repositories.ts';

/** What decides whether a team member may work for an agent. */
export interface TeamAccess {
  accounts: Accounts;
  /** Why they may not just now, if so: their brokerage's rule. It is injected because brokerages come later. */
  refuseTeamMember(agent: Account, email: string): Promise<Refused | undefined>;
}
