import { accept, type Decision, type Refused, refuse, refuseField } from '../../decision.ts';
import { refuseStale } from '../../merge.ts';
import { toCents } from '../../money.ts';
import { sameJson } from '../../same-json.ts';
import type { CommandContext, Editor } from '../command-context.ts';
import type { Contract } from '../contract.ts';
import { Draft } from '../draft.ts';
import type { ContractEvent } from '../events.ts';
import type { ContractChange } from '../evolve.ts';
import { refuseEdit } from '../rights.ts';
import { settleStatus } from '../settle-status.ts';
import { isDueAtClosing } from '../step.ts';
import type { Amendment } from './amendment.ts';
import type { AmendmentInput, AmendmentTerms } from './input.ts';
import { type AmendedDate, type AmendedDates, previewDates } from './preview.ts';

export interface AmendmentPreview extends AmendedDates {
  priceCents: Amendment['priceCents'];
}

function preview(contract: Contract, terms: AmendmentTerms): AmendmentPreview | Refused {
  const amended = previewDates(contract, terms);
  if (!amended.ok) return amended;
  const [before, after] = [
    contract.salePriceCents,
    terms.sale_price === undefined ? null : toCents(terms.sale_price),
  ];
  return { ...amended, priceCents: after === null || after === before ? null : { before, after } };
}

export function refuseAmending(contract: Contract, caller: Editor): Refused | undefined {
  const refused = refuseEdit(contract, caller);
  if (refused || contract.status === 'Pending') return refused;
  return refuse('conflict', `A ${contract.status.toLowerCase()} contract cannot be amended`);
}

export function previewAmendment(
  contract: Contract,
  terms: AmendmentTerms,
  caller: Editor,
): AmendmentPreview | Refused {
  return refuseAmending(contract, caller) ?? preview(contract, terms);
}

function eventsFor(
  contract: Contract,
  { stepId, after, explanation, named, days }: AmendedDate,
): ContractChange[] {
  const step = contract.steps.find(({ id }) => id === stepId);
  if (!step) return [];
  const events: ContractChange[] = [];
  if (step.timing && days !== null && days !== step.timing.days) {
    events.push({ type: 'StepRedefined', data: { stepId, timing: { ...step.timing, days } } });
  }
  const pinned = named && days === null && !isDueAtClosing(step);
  // Emitted even if the new days give the same date, because the explanation changes.
  events.push({
    type: 'StepRescheduled',
    data: { stepId, dueDate: after, cause: 'amendment', pinned, explanation },
  });
  return events;
}

interface AmendContract {
  input: AmendmentInput;
  /** The contract at the version that was previewed, or null if it never had that version. */
  previewed: Contract | null;
}

/** Saves what was previewed, or nothing: if the contract has changed so that the preview would differ, it is refused. */
export function amendContract(
  contract: Contract,
  { input, previewed }: AmendContract,
  context: CommandContext,
): Decision<ContractEvent> {
  const amended = previewAmendment(contract, input, context);
  if (!amended.ok) return amended;
  if (!previewed || !sameJson(preview(previewed, input), amended)) {
    return refuseStale('The contract has changed since this preview. Please look at the dates again', {
      yours: input.version,
      theirs: contract.version,
    });
  }
  if (input.signed_on < contract.acceptanceDate)
    return refuseField('signed_on', 'An amendment cannot be signed before the contract was accepted');
  const moved = amended.dates.filter(({ declined }) => !declined);
  if (moved.length === 0 && amended.waived.length === 0 && !amended.priceCents)
    return refuse('invalid', 'An amendment must change the closing date, the price or a deadline');

  const amendment: Amendment = {
    id: context.newId(),
    signedOn: input.signed_on,
    reason: input.reason,
    notify: input.notify,
    priceCents: amended.priceCents,
    dates: moved
      .filter(({ before, after }) => before !== after)
      .map(({ stepId, before, after }) => ({ stepId, before, after })),
    ...(amended.waived.length > 0 && { waived: amended.waived }),
  };
  const draft = new Draft(contract);
  draft.add([
    { type: 'ContractAmended', data: amendment },
    ...moved.flatMap((date) => eventsFor(contract, date)),
  ]);
  for (const stepId of amended.waived)
    draft.add([{ type: 'StepStatusUpdated', data: { stepId, status: 'Not required', completedOn: null } }]);
  draft.add(settleStatus(draft.contract));
  return accept<ContractEvent>(...draft.events);
}
