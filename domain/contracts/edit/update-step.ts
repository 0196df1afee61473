import type { CalendarDate } from '../../calendar/dates.ts';
import { formatDate } from '../../calendar/format.ts';
import { accept, type Decision, type Refused, refuseField } from '../../decision.ts';
import { completionProblem } from '../completion-day.ts';
import type { Contract } from '../contract.ts';
import type { ContractChange } from '../evolve.ts';
import { type Step, UNKNOWN_DAY } from '../step.ts';
import type { StepChanges } from './intent.ts';

type Days = { acceptance: CalendarDate; today: CalendarDate };

function completionDay(step: Step, given: StepChanges['completed_on'], days: Days): CalendarDate | null {
  if (!given && step.status === 'Completed') return step.completedOn;
  if (step.role === 'acceptance') return days.acceptance;
  return given === UNKNOWN_DAY ? null : (given ?? days.today);
}

/**
 * Any move between statuses is allowed. A completed step has a completion date: today, unless one is given. That of
 * the acceptance step is the acceptance date.
 */
export function changeStatus(step: Step, changes: StepChanges, days: Days): Decision<ContractChange> {
  const status = changes.status ?? step.status;
  const field = changes.path ? `${changes.path}.completed_on` : 'completed_on';
  const given = changes.completed_on;
  if (status !== 'Completed' && given)
    return refuseField(field, 'Only a completed step has a completion date');
  if (step.role === 'acceptance' && given && given !== UNKNOWN_DAY && given !== days.acceptance)
    return refuseField(
      field,
      `This step is completed on the acceptance date, ${formatDate(days.acceptance)}`,
    );
  const completedOn = status === 'Completed' ? completionDay(step, given, days) : null;
  if (status === step.status && completedOn === step.completedOn) return accept();
  const problem = completedOn && completionProblem(step, completedOn, days);
  if (problem) return refuseField(field, problem);
  return accept({ type: 'StepStatusUpdated', data: { stepId: step.id, status, completedOn } });
}

/** Refuses a later acceptance date that would make an existing completion date invalid. */
export function refuseStrandedCompletion(
  before: Contract,
  after: Contract,
  today: CalendarDate,
): Refused | undefined {
  for (const step of after.steps) {
    const { completedOn: day, title } = step;
    if (!day || completionProblem(step, day, { acceptance: before.acceptanceDate, today })) continue;
    if (completionProblem(step, day, { acceptance: after.acceptanceDate, today })) {
      return refuseField(
        'contract_acceptance_date',
        `"${title}" was completed on ${formatDate(day)}, too long before this acceptance date. Correct that day in Edit Workflow`,
      );
    }
  }
  return undefined;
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
