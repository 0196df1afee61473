import { accept, type Decision, refuse } from '../decision.ts';
import { refuseConflicts } from '../merge.ts';
import type { CommandContext } from './command-context.ts';
import type { Contract } from './contract.ts';
import type { ContractEvent } from './events.ts';
import { refuseWithout } from './rights.ts';

export function archiveContract(
  contract: Contract,
  notes: string,
  context: CommandContext,
): Decision<ContractEvent> {
  const refused = refuseWithout('archive', contract, context);
  if (refused) return refused;
  if (!contract.archive && contract.filing?.hold)
    return refuse('conflict', 'A broker has put this file on hold, so it cannot be deleted');
  if (!contract.archive) return accept({ type: 'ContractArchived', data: { notes } });
  const theirs = contract.archive.notes;
  if (!notes || notes === theirs) return accept();
  return refuseConflicts([{ field: 'contract_archive_notes', label: 'Archive notes', theirs, yours: notes }]);
}
