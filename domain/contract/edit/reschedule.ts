import type { CalendarDate } from '../../calendar/dates.ts';
import type { Contract } from '../contract.ts';
import type { ContractChange } from '../evolve.ts';
import { type KeyDates, plannedDate } from '../schedule.ts';
import type { DateCause, Step } from '../step.ts';

/** The acceptance step records the acceptance itself, so a correction of the one is a correction of the other. */
export function correctAcceptanceDate(contract: Contract, acceptanceDate: CalendarDate): ContractChange[] {
  if (acceptanceDate === contract.acceptanceDate) return [];
  const events: ContractChange[] = [{ type: 'AcceptanceDateCorrected', data: { acceptanceDate } }];
  const step = contract.steps.find(({ role }) => role === 'acceptance');
  if (step?.dueDate === contract.acceptanceDate) {
    events.push({
      type: 'StepRescheduled',
      data: { stepId: step.id, dueDate: acceptanceDate, cause: 'correction' },
    });
  }
  if (step?.completedOn === contract.acceptanceDate) {
    events.push({
      type: 'StepStatusUpdated',
      data: { stepId: step.id, status: step.status, completedOn: acceptanceDate },
    });
  }
  return events;
}

/** Moves the closing step, those that go with it, and the steps in `chosen`. No other date moves. */
export function rescheduleSteps(
  contract: Contract,
  dates: KeyDates,
  chosen: ReadonlyMap<string, CalendarDate | undefined>,
): ContractChange[] {
  const dueDateOf = (step: Step): CalendarDate =>
    step.role === 'closing' || step.role === 'with-closing'
      ? dates.closing
      : (chosen.get(step.id) ?? step.dueDate);
  const dueDates = new Map(contract.steps.map((step) => [step.id, dueDateOf(step)]));

  // A date that is just what the plan gives keeps following the plan, whoever typed it.
  const causeOf = (step: Step): DateCause => {
    if (step.role === 'closing') return 'correction';
    return dueDateOf(step) === plannedDate(step.timing, dates, (id) => dueDates.get(id)) ? 'plan' : 'hand';
  };

  return contract.steps
    .filter((step) => dueDateOf(step) !== step.dueDate)
    .map((step) => ({
      type: 'StepRescheduled',
      data: { stepId: step.id, dueDate: dueDateOf(step), cause: causeOf(step) },
    }));
}
