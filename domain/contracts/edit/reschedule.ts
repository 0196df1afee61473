import type { CalendarDate } from '../../calendar/dates.ts';
import { type Contract, closingStepOf } from '../contract.ts';
import type { ContractChange } from '../evolve.ts';
import { withDueDates } from '../schedule/timeline.ts';
import { closingOn } from '../schedule/written-in.ts';
import { isDueAtClosing } from '../step.ts';

/** The acceptance step's date is the acceptance date, so correcting either corrects both. */
export function correctAcceptanceDate(contract: Contract, acceptanceDate: CalendarDate): ContractChange[] {
  if (acceptanceDate === contract.acceptanceDate) return [];
  const events: ContractChange[] = [{ type: 'AcceptanceDateCorrected', data: { acceptanceDate } }];
  const step = contract.steps.find(({ role }) => role === 'acceptance');
  if (step && step.dueDate !== acceptanceDate) {
    events.push({
      type: 'StepRescheduled',
      data: {
        stepId: step.id,
        dueDate: acceptanceDate,
        cause: 'correction',
        pinned: false,
        explanation: null,
      },
    });
  }
  if (step?.completedOn && step.completedOn !== acceptanceDate) {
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
  closing: CalendarDate,
  chosen: ReadonlyMap<string, CalendarDate | undefined>,
): ContractChange[] {
  const closes = closingOn(closingStepOf(contract), closing);
  const { steps } = withDueDates(contract, (step) =>
    isDueAtClosing(step) ? closes.dueDate : (chosen.get(step.id) ?? step.dueDate),
  );
  return steps
    .filter((step, index) => step !== contract.steps[index])
    .map(({ id: stepId, role, dueDate, dateCause: cause, pinned, explanation }) => ({
      type: 'StepRescheduled',
      data: {
        stepId,
        dueDate,
        cause,
        pinned,
        explanation: role === 'closing' ? closes.explanation : explanation,
      },
    }));
}
