import { todayAt } from '../calendar/wall-clock.ts';
import type { Conflict, Decision } from '../decision.ts';
import { accept, refuseField } from '../decision.ts';
import { refuseConflicts } from '../merge.ts';
import type { CommandContext } from './command-context.ts';
import type { Contract } from './contract.ts';
import { Draft } from './draft.ts';
import { changeStatus } from './edit/update-step.ts';
import type { ContractChange } from './evolve.ts';
import { STEP_FIELD_LABELS } from './fields.ts';
import type { StepStatusInput } from './input.ts';
import { refuseEdit } from './rights.ts';
import { settleStatus } from './settle-status.ts';
import type { Step } from './step.ts';

interface UpdateStepStatus {
  update: StepStatusInput;
  /** The contract at `update.version`, or as it is now when the update names none; null if it never had that version. */
  base: Contract | null;
}

/** What someone else has changed since the caller saw the step, and this update would change again. */
function conflictsOver(theirs: Step, seen: Step | undefined, yours: Step | undefined): Conflict[] {
  return (
    [
      ['status', 'status'],
      ['completed_on', 'completedOn'],
    ] as const
  )
    .filter(([, key]) => theirs[key] !== seen?.[key] && theirs[key] !== yours?.[key])
    .map(([field, key]) => ({
      field,
      step_id: theirs.id,
      label: `${STEP_FIELD_LABELS[field]} of “${theirs.title}”`,
      theirs: theirs[key],
      yours: yours?.[key] ?? null,
    }));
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
  const [seen, step] = [base, contract].map(({ steps }) => steps.find(({ id }) => id === update.step_id));
  if (!step) return refuseField('step_id', 'This contract has no such step');

  const today = todayAt(context.now, contract.property.timeZone);
  const status = changeStatus(
    step,
    { ...update, stepId: step.id, path: '' },
    { acceptance: contract.acceptanceDate, today },
  );
  if (!status.ok) return status;
  const draft = new Draft(contract);
  draft.add(status.events);
  draft.add(settleStatus(draft.contract));
  const conflicts = conflictsOver(
    step,
    seen,
    draft.contract.steps.find(({ id }) => id === step.id),
  );
  return conflicts.length > 0 ? refuseConflicts(conflicts) : accept(...draft.events);
}
