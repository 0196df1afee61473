import type { Contract } from '#domain/contracts/contract.ts';
import type { Roster } from '#domain/teams/roster.ts';
import { type Brokerages, brokerageOf } from '#event-store/repositories.ts';

/** The brokerage, where the team's right to edit depends on it. An open contract needs no read. */
export async function brokerageIfFinished(
  brokerages: Brokerages,
  contract: Contract,
): Promise<Roster | null> {
  return contract.status === 'Pending' ? null : brokerageOf(brokerages, contract);
}
