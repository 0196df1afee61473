import { todayAt } from '../../calendar/wall-clock.ts';
import { accept, type Decision, refuseField } from '../../decision.ts';
import { refuseConflicts } from '../../merge.ts';
import type { CommandContext } from '../command-context.ts';
import { type Contract, closingDateOf } from '../contract.ts';
import { Draft } from '../draft.ts';
import type { ContractChange } from '../evolve.ts';
import type { ContractEdit } from '../input.ts';
import { MAX_PEOPLE, TOO_MANY_PEOPLE } from '../party.ts';
import { toRecord } from '../record.ts';
import { refuseEdit } from '../rights.ts';
import { CHECK_THE_DATES } from '../schedule/key-dates.ts';
import { settleStatus } from '../settle-status.ts';
import { conflictsOf } from './conflicts.ts';
import {
  correctProperty,
  correctSalePrice,
  correctSide,
  updateFileDetails,
  updateParties,
} from './correct-information.ts';
import { type Intent, intentOf } from './intent.ts';
import { correctAcceptanceDate, rescheduleSteps } from './reschedule.ts';
import { annotateStep, changeStatus, refuseStrandedCompletion } from './update-step.ts';

export interface EditContract {
  edit: ContractEdit;
  /** The contract at `edit.version`, or as it is now when the edit names none; null if it never had that version. */
  base: Contract | null;
}

function carryOut(
  contract: Contract,
  { fields, steps }: Intent,
  context: CommandContext,
): Decision<ContractChange> {
  const dates = {
    acceptance: fields.contract_acceptance_date ?? contract.acceptanceDate,
    closing: fields.closing_date ?? closingDateOf(contract),
  };
  if (dates.closing <= dates.acceptance) {
    return refuseField(fields.closing_date ? 'closing_date' : 'contract_acceptance_date', CHECK_THE_DATES);
  }

  const draft = new Draft(contract);
  draft.add(correctProperty(contract, fields));
  draft.add(correctSalePrice(contract, fields));
  draft.add(updateFileDetails(contract, fields));
  draft.add(correctSide(contract, fields));
  draft.add(updateParties(contract, fields, context.newId));
  if (draft.contract.parties.length > MAX_PEOPLE) return TOO_MANY_PEOPLE;
  draft.add(correctAcceptanceDate(contract, dates.acceptance));

  const today = todayAt(context.now, draft.contract.property.timeZone);
  for (const changes of steps) {
    const step = draft.contract.steps.find(({ id }) => id === changes.stepId);
    // Removed meanwhile, and sent back unchanged: a change to it would have been a conflict.
    if (!step) continue;
    const status = changeStatus(step, changes, { acceptance: dates.acceptance, today });
    if (!status.ok) return status;
    draft.add([...status.events, ...annotateStep(step, changes)]);
  }
  const stranded = refuseStrandedCompletion(contract, draft.contract, today);
  if (stranded) return stranded;
  // After the statuses, since a date may be counted from a step that this same edit completes.
  const chosen = new Map(steps.map((step) => [step.stepId, step.due_date]));
  draft.add(rescheduleSteps(draft.contract, dates.closing, chosen));
  draft.add(settleStatus(draft.contract));
  return accept(...draft.events);
}

/**
 * Merges an edit into a contract that others may have changed meanwhile. Only what the editor changed is
 * applied, so changes to different fields all survive; a clash on one field refuses the whole edit.
 */
export function editContract(
  contract: Contract,
  { edit, base }: EditContract,
  context: CommandContext,
): Decision<ContractChange> {
  const refused = refuseEdit(contract, context);
  if (refused) return refused;
  if (!base) return refuseField('version', `This contract is only at version ${contract.version}`);

  const baseRecord = toRecord(base, 'agent');
  const intent = intentOf(edit, baseRecord);
  if (!intent.ok) return intent;
  if (base.version !== contract.version) {
    const conflicts = conflictsOf(intent, baseRecord, toRecord(contract, 'agent'));
    if (conflicts.length > 0) return refuseConflicts(conflicts);
  }
  return carryOut(contract, intent, context);
}
