import type { Side } from '#domain/side.ts';
import type { Accounts } from '#event-store/repositories.ts';
import type { Database } from '../database.ts';
import { agentsOf } from './agents-of.ts';

export interface AgentSide {
  agent: string;
  side: Side;
}

/** Whose contracts someone works on, and on which side: their own, and those of the agents whose teams they are on. */
export async function workloadOf(
  { db, accounts }: { db: Database; accounts: Accounts },
  email: string,
): Promise<AgentSide[]> {
  const memberships = await agentsOf(db, accounts, email);
  return [
    { agent: email, side: 'both' },
    ...memberships.map(({ agent, side }) => ({ agent: agent.email, side })),
  ];
}
