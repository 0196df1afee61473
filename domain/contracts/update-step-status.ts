import { todayAt } from '../calendar/wall-clock.ts';
import type { Decision } from '../decision.ts';
import { accept, refuseField } from '../decision.ts';
import { refuseConflicts } from '../merge.ts';
import type { CommandContext } from './command-context.ts';
import type { Contract } from './contract.ts';
import { Draft } from './draft.ts';
import { stepConflicts } from './edit/conflicts.ts';
import { differing } from './edit/differing.ts';
import { changeStatus } from './edit/update-step.ts';
import type { ContractChange } from './evolve.ts';
import type { StepStatusInput } from './input.ts';
import { toRecord } from './record.ts';
import { refuseEdit } from './rights.ts';
import { settleStatus } from './settle-status.ts';

interface UpdateStepStatus {
  update: StepStatusInput;
  /** The contract at `update.version`, or as it is now when the update names none; null if it never had that version. */
  base: Contract | null;
}

/** Sets one step's status, which may close or reopen the contract. No due date moves. */
export function updateStepStatus(
  contract: Contract,
  { update, base }: UpdateStepStatus,
  context: CommandContext,
): Decision<ContractChange> {
  const refused = refuseEdit(contract, context);
  if (refused) return refused;
  if (!base) return refuseField('version', `This contract is only at version ${contract.version}`);
  const seen = base.steps.find(({ id }) => id === update.step_id);
  if (!seen) return refuseField('step_id', 'This contract has no such step');

  const changes = {
    stepId: seen.id,
    path: '',
    ...differing(['status', 'completed_on'], update, { status: seen.status, completed_on: seen.completedOn }),
  };
  if (base.version !== contract.version) {
    const conflicts = stepConflicts(changes, toRecord(base, 'agent'), toRecord(contract, 'agent'));
    if (conflicts.length > 0) return refuseConflicts(conflicts);
  }
  const step = contract.steps.find(({ id }) => id === seen.id);
  // The step was removed meanwhile. Had the update changed anything, that would have been a conflict.
  if (!step) return accept();

  const today = todayAt(context.now, contract.property.timeZone);
  const status = changeStatus(step, changes, { acceptance: contract.acceptanceDate, today });
  if (!status.ok) return status;
  const draft = new Draft(contract);
  draft.add(status.events);
  draft.add(settleStatus(draft.contract));
  return accept(...draft.events);
}
