import { sql } from 'kysely';
import type { Account } from '#domain/identity/account.ts';
import type { Side } from '#domain/side.ts';
import { type Accounts, loadAccount } from '#event-store/repositories.ts';
import { type Database, lookup } from '../database.ts';
import type { TeamMemberRow } from './team-members-view.ts';

interface Membership {
  agent: Account;
  side: Side;
}

const listedAgents = lookup<Pick<TeamMemberRow, 'agent_email'>>(
  (emails) => sql`
    select member_email as asked, agent_email from team_members where member_email = any(${emails})
    order by agent_email`,
);

/** The agents on whose teams someone is now, by address. A removal counts at once, even while the view lags. */
export async function agentsOf(db: Database, accounts: Accounts, email: string): Promise<Membership[]> {
  const rows = await listedAgents(db, email);
  const agents = await Promise.all(rows.map((row) => loadAccount(accounts, row.agent_email)));
  return agents.flatMap((agent) => {
    const member = agent?.team.find((candidate) => candidate.email === email);
    return agent && member ? [{ agent, side: member.side }] : [];
  });
}
