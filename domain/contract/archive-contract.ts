import { accept, type Decision } from '../decision.ts';
import type { CommandContext } from './command-context.ts';
import type { Contract } from './contract.ts';
import type { ContractEvent } from './events.ts';
import { deny, may, relationTo } from './rights.ts';

export function archiveContract(
  contract: Contract,
  notes: string,
  context: CommandContext,
): Decision<ContractEvent> {
  if (!may(relationTo(contract, context.email, context.team), 'archive')) return deny('archive');
  return contract.archive ? accept() : accept({ type: 'ContractArchived', data: { notes } });
}
