import { sql } from 'kysely';
import type { Account } from '#domain/identity/account.ts';
import type { Side } from '#domain/side.ts';
import { type Accounts, loadAccount } from '#event-store/repositories.ts';
import type { Database } from '../database.ts';
import type { TeamMemberRow } from './team-members-view.ts';

interface Membership {
  agent: Account;
  side: Side;
}

/** The agents on whose teams someone is now, by address. A removal counts at once, even while the view lags. */
export async function agentsOf(db: Database, accounts: Accounts, email: string): Promise<Membership[]> {
  const { rows } = await sql<TeamMemberRow>`
    select agent_email from team_members where member_email = ${email} order by agent_email`.execute(db);
  const agents = await Promise.all(rows.map((row) => loadAccount(accounts, row.agent_email)));
  return agents.flatMap((agent) => {
    const member = agent?.team.find((candidate) => candidate.email === email);
    return agent && member ? [{ agent, side: member.side }] : [];
  });
}
