import type { CalendarDate, Instant } from '../calendar/dates.ts';
import { formatDate } from '../calendar/format.ts';
import { todayAt } from '../calendar/wall-clock.ts';
import { type Contract, closingDateOf } from './contract.ts';
import type { ContractEvent } from './events.ts';
import { warningsFor } from './schedule/offers.ts';
import { signedTooSoon } from './schedule/signing.ts';
import { isDone, type Step } from './step.ts';

/** A date that was saved, and deserves a second look. `field` is the API's name. */
export interface Warning {
  field: 'closing_date' | 'due_date' | 'completed_on' | 'signed_on' | 'cancelled_on';
  step_id?: string;
  message: string;
}

function aboutDueDate(step: Step | undefined, contract: Contract): Warning[] {
  if (!step || isDone(step)) return [];
  const dates = { acceptance: contract.acceptanceDate, closing: closingDateOf(contract) };
  const field = step.role === 'closing' ? 'closing_date' : 'due_date';
  return warningsFor(step.dueDate, step, dates).map((message) => ({ field, step_id: step.id, message }));
}

/** Warns of open steps now due after the closing. Steps that moved too get their own warning. */
function leftBeyond(closing: Step, events: readonly ContractEvent[], contract: Contract): Warning[] {
  const moved = events.flatMap(({ type, data }) => (type === 'StepRescheduled' ? data.stepId : []));
  return contract.steps
    .filter((step) => step.dueDate > closing.dueDate && !moved.includes(step.id))
    .flatMap((step) => aboutDueDate(step, contract));
}

/**
 * Warnings about the dates that one command set. `contract` is the state after it. These are not refusals:
 * acceptance may lie in the future, and only the signed contract can say that a date is wrong.
 */
export function warningsOf(events: readonly ContractEvent[], contract: Contract, now: Instant): Warning[] {
  const stepWith = (stepId: string): Step | undefined => contract.steps.find(({ id }) => id === stepId);

  function ifAhead(date: CalendarDate | null, about: Omit<Warning, 'message'>): Warning[] {
    if (!date || date <= todayAt(now, contract.property.timeZone)) return [];
    return [{ ...about, message: `${formatDate(date)} is still to come at the property` }];
  }

  const warnings = events.flatMap(({ type, data }): Warning[] => {
    switch (type) {
      case 'StepAdded':
        return aboutDueDate(stepWith(data.step.id), contract);
      case 'StepRescheduled': {
        const step = stepWith(data.stepId);
        return [
          ...aboutDueDate(step, contract),
          ...(step?.role === 'closing' ? leftBeyond(step, events, contract) : []),
        ];
      }
      case 'StepStatusUpdated':
        return stepWith(data.stepId)?.role === 'acceptance'
          ? []
          : ifAhead(data.completedOn, { field: 'completed_on', step_id: data.stepId });
      case 'ContractAmended':
        return ifAhead(data.signedOn, { field: 'signed_on' });
      case 'ContractCancelled':
      case 'CancellationCorrected':
        return ifAhead(data.cancelledOn, { field: 'cancelled_on' });
      default:
        return [];
    }
  });

  const updated = events.flatMap(({ type, data }) => (type === 'StepStatusUpdated' ? data.stepId : []));
  for (const { stepId, message } of signedTooSoon(contract)) {
    if (updated.some((id) => id === stepId || stepWith(id)?.role === 'signing'))
      warnings.push({ field: 'completed_on', step_id: stepId, message });
  }
  return warnings;
}
