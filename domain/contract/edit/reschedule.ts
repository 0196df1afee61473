import type { CalendarDate } from '../../calendar/dates.ts';
import type { Contract } from '../contract.ts';
import type { ContractChange } from '../evolve.ts';
import { countFrom } from '../schedule/timeline.ts';
import { isDueAtClosing, type Step } from '../step.ts';

const CORRECTED = { cause: 'correction', pinned: false, explanation: null } as const;

/** The acceptance step records the acceptance itself, so a correction of the one is a correction of the other. */
export function correctAcceptanceDate(contract: Contract, acceptanceDate: CalendarDate): ContractChange[] {
  if (acceptanceDate === contract.acceptanceDate) return [];
  const events: ContractChange[] = [{ type: 'AcceptanceDateCorrected', data: { acceptanceDate } }];
  const step = contract.steps.find(({ role }) => role === 'acceptance');
  if (step?.dueDate === contract.acceptanceDate) {
    events.push({
      type: 'StepRescheduled',
      data: { stepId: step.id, dueDate: acceptanceDate, ...CORRECTED },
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
  closing: CalendarDate,
  chosen: ReadonlyMap<string, CalendarDate | undefined>,
): ContractChange[] {
  const dueDateOf = (step: Step): CalendarDate =>
    isDueAtClosing(step) ? closing : (chosen.get(step.id) ?? step.dueDate);
  if (contract.steps.every((step) => dueDateOf(step) === step.dueDate)) return [];
  const after = { ...contract, steps: contract.steps.map((step) => ({ ...step, dueDate: dueDateOf(step) })) };

  return contract.steps.flatMap((step): ContractChange[] => {
    const moved = { stepId: step.id, dueDate: dueDateOf(step) };
    if (moved.dueDate === step.dueDate) return [];
    if (isDueAtClosing(step)) return [{ type: 'StepRescheduled', data: { ...moved, ...CORRECTED } }];
    // A date that is just what its count gives goes on following that count, whoever typed it.
    const counted = step.timing && countFrom(step.timing, after);
    const how =
      counted?.date === moved.dueDate
        ? ({ cause: 'plan', pinned: false, explanation: counted.explanation } as const)
        : ({ cause: 'hand', pinned: true, explanation: null } as const);
    return [{ type: 'StepRescheduled', data: { ...moved, ...how } }];
  });
}
