import { sql } from 'kysely';
import { type Account, accountAggregate } from '#domain/identity/account.ts';
import type { Database } from '../database.ts';
import type { View } from '../runner/view.ts';

interface BlockRow {
  member_email: string;
  agent_email: string;
}

/** Lists whom someone has blocked. The block itself is checked in the agent's own stream. */
export const teamBlocksView: View<Account | null, BlockRow> = {
  name: 'team_blocks',
  version: 1,
  schema: `
    create table team_blocks (
      member_email text collate "C",
      agent_email text collate "C",
      primary key (member_email, agent_email)
    );
  `,
  key: ['member_email', 'agent_email'],
  aggregate: accountAggregate,
  rowsOf: (account) =>
    account?.blockedBy.map((email) => ({ member_email: email, agent_email: account.email })) ?? [],
};

export async function blockedAgentsOf(db: Database, email: string): Promise<string[]> {
  const { rows } = await sql<BlockRow>`
    select agent_email from team_blocks where member_email = ${email} order by agent_email`.execute(db);
  return rows.map(({ agent_email }) => agent_email);
}
