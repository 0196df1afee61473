import type { CalendarDate } from '../../calendar/dates.ts';
import { accept, type Decision, refuseField } from '../../decision.ts';
import type { ContractChange } from '../evolve.ts';
import type { Step } from '../step.ts';
import type { StepChanges } from './intent.ts';

/** Any move between statuses is allowed. A completed step has a completion date: today, unless one is given. */
export function updateStepStatus(
  step: Step,
  changes: StepChanges,
  today: CalendarDate,
): Decision<ContractChange> {
  const status = changes.status ?? step.status;
  if (status !== 'Completed' && changes.completed_on) {
    return refuseField(`${changes.path}.completed_on`, 'Only a completed step has a completion date');
  }
  const dateSoFar = step.status === 'Completed' ? step.completedOn : today;
  const completedOn = status === 'Completed' ? (changes.completed_on ?? dateSoFar) : null;
  if (status === step.status && completedOn === step.completedOn) return accept();
  return accept({ type: 'StepStatusUpdated', data: { stepId: step.id, status, completedOn } });
}

export function annotateStep(
  step: Step,
  { comments, internal_note: internalNote }: StepChanges,
): ContractChange[] {
  const events: ContractChange[] = [];
  if (comments !== undefined && comments !== step.comments) {
    events.push({ type: 'StepCommented', data: { stepId: step.id, comments } });
  }
  if (internalNote !== undefined && internalNote !== step.internalNote) {
    events.push({ type: 'StepNoted', data: { stepId: step.id, internalNote } });
  }
  return events;
}
