import type { Actor, Aggregate, Recorded } from '../aggregate.ts';
import type { Contract } from './contract.ts';
import { applyDocumentEvent, isDocumentEvent } from './documents/events.ts';
import type { ContractEvent } from './events.ts';
import { inNewTenure, withParty } from './people/tenure.ts';
import { termsOf } from './review.ts';
import { withStep } from './schedule/timeline.ts';

/** Any event but the first. */
export type ContractChange = Exclude<ContractEvent, { type: 'ContractCreated' }>;

/** What one event does to a contract, its envelope aside. Commands use it to look ahead. */
export function applyChange(contract: Contract, event: ContractChange): Contract {
  if (isDocumentEvent(event))
    return { ...contract, documents: applyDocumentEvent(contract.documents, event) };
  const { type, data } = event;
  switch (type) {
    case 'ContractImported':
      return {
        ...contract,
        imported: true,
        steps: contract.steps.map((step) =>
          data.doneStepIds.includes(step.id) ? { ...step, status: 'Completed', completedOn: null } : step,
        ),
      };
    case 'PropertyCorrected':
      return { ...contract, property: { ...contract.property, ...data } };
    case 'AcceptanceDateCorrected':
    case 'SalePriceCorrected':
    case 'FileDetailsUpdated':
    case 'SideCorrected':
      return { ...contract, ...data };
    case 'PartyAdded':
      return { ...contract, parties: [...contract.parties, data] };
    case 'PartyUpdated': {
      const { partyId, ...changes } = data;
      return withParty(contract, partyId, changes);
    }
    case 'PartyRemindersSwitched':
      return withParty(contract, data.partyId, { muted: !data.on });
    case 'StepUpdatesSwitched':
      return withParty(contract, data.partyId, { updatesSteps: data.on });
    case 'ClientRemindersSwitched':
      return { ...contract, clientReminders: data.on };
    case 'PartyRemoved':
      return { ...contract, parties: contract.parties.filter(({ id }) => id !== data.partyId) };
    case 'StepStatusUpdated':
      return withStep(contract, data.stepId, { status: data.status, completedOn: data.completedOn });
    case 'StepRescheduled': {
      const { stepId, cause, ...date } = data;
      return withStep(contract, stepId, { ...date, dateCause: cause });
    }
    case 'StepAdded':
      return { ...contract, steps: contract.steps.toSpliced(data.index, 0, data.step) };
    case 'StepRedefined': {
      const { stepId, ...changes } = data;
      return withStep(contract, stepId, changes);
    }
    case 'StepRemoved': {
      const steps = contract.steps.filter(({ id }) => id !== data.stepId);
      return { ...contract, steps, removedStepIds: [...contract.removedStepIds, data.stepId] };
    }
    case 'StepsReordered':
      return {
        ...contract,
        steps: data.stepIds.flatMap((stepId) => contract.steps.find(({ id }) => id === stepId) ?? []),
      };
    case 'ContractAmended':
      return {
        ...contract,
        amendments: [...contract.amendments, data],
        salePriceCents: data.priceCents?.after ?? contract.salePriceCents,
      };
    case 'ContractCancelled':
    case 'CancellationCorrected':
      return { ...contract, status: 'Cancelled', cancellation: data };
    case 'ContractReinstated':
      return { ...contract, status: 'Pending', cancellation: null };
    case 'StepCommented':
      return withStep(contract, data.stepId, { comments: data.comments });
    case 'StepNoted':
      return withStep(contract, data.stepId, { internalNote: data.internalNote });
    case 'ContractClosed':
    case 'ClosingDayCorrected':
      return { ...contract, status: 'Closed', closedOn: data.closedOn };
    case 'ContractReopened':
      return { ...contract, status: 'Pending', closedOn: null };
    case 'ContractArchived':
      return { ...contract, archive: { notes: data.notes }, parties: contract.parties.map(inNewTenure) };
    case 'ContractRestored':
      return { ...contract, archive: null };
    case 'ContractFiled':
      return { ...contract, filing: { ...data, fileNumber: null, review: null } };
    case 'FileNumberAssigned':
      return { ...contract, filing: contract.filing && { ...contract.filing, ...data } };
    case 'ContractReviewed': {
      const review = { by: data.by, at: data.at, note: data.note, terms: termsOf(contract) };
      return { ...contract, filing: contract.filing && { ...contract.filing, review } };
    }
    case 'ContractReassigned':
      return { ...contract, agent: { email: data.agentEmail, name: null, phone: null } };
    case 'ContractReleased':
      return { ...contract, filing: null };
    default:
      throw new Error(`This release does not know the contract event ${type satisfies never}.`);
  }
}

const nameOf = (actor: Actor): string => (actor.kind === 'user' ? actor.email : actor.kind);

function evolve(contract: Contract | null, event: Recorded<ContractEvent>): Contract {
  // What the system does in the wake of someone's command, such as numbering a file, is still their update.
  const updatedBy = event.actor.kind === 'system' && contract ? contract.updatedBy : nameOf(event.actor);
  const stamp = { version: event.version, updatedBy, updatedAt: event.recordedAt };
  if (event.type === 'ContractCreated') {
    const origin = { createdBy: stamp.updatedBy, createdAt: stamp.updatedAt };
    return {
      ...event.data,
      clientReminders: true,
      imported: false,
      status: 'Pending',
      closedOn: null,
      archive: null,
      cancellation: null,
      filing: null,
      amendments: [],
      documents: [],
      removedStepIds: [],
      ...origin,
      ...stamp,
    };
  }
  if (!contract) throw new Error(`A contract cannot begin with ${event.type}.`);
  return { ...applyChange(contract, event), ...stamp };
}

export const contractAggregate: Aggregate<Contract | null, ContractEvent> = {
  category: 'contract',
  initial: null,
  evolve,
};
