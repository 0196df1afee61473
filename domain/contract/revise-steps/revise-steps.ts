import { accept, type Decision, refuseField } from '../../decision.ts';
import { sameJson } from '../../same-json.ts';
import type { CommandContext } from '../command-context.ts';
import type { Contract } from '../contract.ts';
import { Draft } from '../draft.ts';
import { differing } from '../edit/differing.ts';
import type { ContractChange } from '../evolve.ts';
import { refuseEdit } from '../rights.ts';
import { settleStatus } from '../settle-status.ts';
import type { Step } from '../step.ts';
import type { StepsInput } from './input.ts';
import { previewSteps } from './preview.ts';

const DESCRIPTION = ['title', 'meaning', 'responsible', 'kind', 'audience', 'document', 'dueTime'] as const;

function changesTo(old: Step, step: Step): ContractChange[] {
  const events: ContractChange[] = [];
  const changes = {
    ...differing(DESCRIPTION, step, old),
    ...(!sameJson(step.timing, old.timing) && { timing: step.timing }),
  };
  if (Object.keys(changes).length > 0)
    events.push({ type: 'StepRedefined', data: { stepId: step.id, ...changes } });
  const { dueDate, dateCause: cause, pinned, explanation } = step;
  if (dueDate !== old.dueDate || pinned !== old.pinned || explanation !== old.explanation) {
    events.push({ type: 'StepRescheduled', data: { stepId: step.id, dueDate, cause, pinned, explanation } });
  }
  return events;
}

/** The events that turn a contract's steps into `steps`. */
function eventsTo(contract: Contract, steps: readonly Step[]): Draft {
  const draft = new Draft(contract);
  const stepIds = steps.map(({ id }) => id);
  for (const { id } of contract.steps)
    if (!stepIds.includes(id)) draft.add([{ type: 'StepRemoved', data: { stepId: id } }]);
  for (const [index, step] of steps.entries()) {
    const old = contract.steps.find(({ id }) => id === step.id);
    draft.add(old ? changesTo(old, step) : [{ type: 'StepAdded', data: { step, index } }]);
  }
  if (draft.contract.steps.some(({ id }, index) => id !== stepIds[index]))
    draft.add([{ type: 'StepsReordered', data: { stepIds } }]);
  return draft;
}

export interface ReviseSteps {
  input: StepsInput;
  /** The contract at `input.version`, or null if it never had that version. */
  base: Contract | null;
}

/** It is refused when the same list would now do something else than it would have at its version. */
export function reviseSteps(
  contract: Contract,
  { input, base }: ReviseSteps,
  context: CommandContext,
): Decision<ContractChange> {
  const refused = refuseEdit(contract, context);
  if (refused) return refused;
  const stale = refuseField(
    'version',
    'Someone else changed these steps while you were editing them',
    'conflict',
  );
  if (!base) return stale;
  const known = [...base.steps.map(({ id }) => id), ...input.steps.map(({ step_id }) => step_id)];
  const unknown = input.declined.findIndex((id) => !known.includes(id));
  if (unknown >= 0) return refuseField(`declined.${unknown}`, 'This contract has no such step');
  const meant = previewSteps(base, input);
  if (!meant.ok) return meant;
  const revised = previewSteps(contract, input);
  if (!revised.ok) return stale;
  const draft = eventsTo(contract, revised.steps);
  if (draft.events.length > 0 && !sameJson(draft.events, eventsTo(base, meant.steps).events)) return stale;

  for (const [index, { id, role }] of revised.steps.entries()) {
    const isNew = !contract.steps.some((step) => step.id === id);
    // History and documents know a step by its id, and the closing step carries the closing date.
    if (isNew && contract.removedStepIds.includes(id))
      return refuseField(`steps.${index}.step_id`, 'A removed step had this id');
    if (isNew && role === 'closing')
      return refuseField(`steps.${index}.role`, 'The closing step cannot be replaced');
  }
  draft.add(settleStatus(draft.contract));
  return accept(...draft.events);
}
