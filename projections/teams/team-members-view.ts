import { z } from 'zod';
import { type Account, accountAggregate } from '#domain/identity/account.ts';
import type { Side } from '#domain/side.ts';
import { SIDES } from '#domain/side.ts';
import type { View } from '../runner/view.ts';

export interface TeamMemberRow {
  member_email: string;
  agent_email: string;
  account_id: string;
  side: Side;
}

/** Finds the agents whom someone works for. It can lag, so rights are checked in the agent's own stream. */
export const teamMembersView: View<Account | null, TeamMemberRow> = {
  name: 'team_members',
  version: 2,
  schema: `
    create table team_members (
      member_email text collate "C",
      agent_email text collate "C",
      account_id uuid not null,
      side text not null,
      primary key (member_email, agent_email)
    );
    create index on team_members (agent_email);
  `,
  key: ['member_email', 'agent_email'],
  aggregate: accountAggregate,
  rowsOf: (account, id) =>
    account?.team.map(({ email, side }) => ({
      member_email: email,
      agent_email: account.email,
      account_id: id,
      side,
    })) ?? [],
};

const accountShape = z.object({
  email: z.string(),
  name: z.string().nullable(),
  phone: z.string().nullable(),
  team: z.array(z.object({ email: z.string(), side: z.enum(SIDES) })),
});

export const checkAccount = (account: Account): void => void accountShape.parse(account);
