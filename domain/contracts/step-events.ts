import { sameJson } from '../same-json.ts';
import type { Contract } from './contract.ts';
import { Draft } from './draft.ts';
import { differing } from './edit/differing.ts';
import type { ContractChange } from './evolve.ts';
import type { Step } from './step.ts';

const DESCRIPTION = [
  'title',
  'meaning',
  'responsible',
  'kind',
  'audience',
  'document',
  'rule',
  'dueTime',
] as const;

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
  const { status, completedOn } = step;
  if (status !== old.status)
    events.push({ type: 'StepStatusUpdated', data: { stepId: step.id, status, completedOn } });
  return events;
}

export function stepEvents(contract: Contract, steps: readonly Step[]): ContractChange[] {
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
  return draft.events;
}
