import type { Actor, Aggregate, Recorded } from '../aggregate.ts';
import type { Instant } from '../calendar/dates.ts';
import { withSide } from './audience.ts';
import { isChecklistEvent } from './checklist/events.ts';
import { applyChecklistEvent, approvalsBySignOff, keepingStepItems } from './checklist/evolve.ts';
import { type Contract, copyOf, saleClosedOn } from './contract.ts';
import { applyDocumentEvent, isDocumentEvent } from './document-events.ts';
import { locked } from './document-locks.ts';
import type { ContractEvent } from './events.ts';
import { newFiling } from './filing.ts';
import type { Party } from './party.ts';
import { termsOf } from './review.ts';
import { stepsWith } from './schedule/timeline.ts';
import { inNewTenure, partiesWith } from './tenure.ts';

/** Any event but the first. */
export type ContractChange = Exclude<ContractEvent, { type: 'ContractCreated' }>;

function changedBy(contract: Contract, event: ContractChange): Partial<Contract> {
  if (isDocumentEvent(event))
    return {
      documents: applyDocumentEvent(contract.documents, event),
      documentsVersion: contract.version + 1,
    };
  if (isChecklistEvent(event)) return applyChecklistEvent(contract, event);
  const { type, data } = event;
  switch (type) {
    case 'CreationCorrected':
      return { sideAssumed: false, ...data, status: 'Pending', closedOn: null };
    case 'ContractImported':
      return {
        imported: true,
        steps: contract.steps.map((step) =>
          data.doneStepIds.includes(step.id) ? { ...step, status: 'Completed', completedOn: null } : step,
        ),
      };
    case 'DocumentRead': {
      const last = contract.amendments.at(-1);
      return last ? { amendments: contract.amendments.with(-1, { sha256: data.sha256, ...last }) } : {};
    }
    case 'PropertyCorrected':
      return { property: { ...contract.property, ...data } };
    case 'AcceptanceDateCorrected':
    case 'SalePriceCorrected':
    case 'FileDetailsUpdated':
      return data;
    case 'SideCorrected':
      return withSide(contract, data);
    case 'PartyAdded':
      return { parties: [...contract.parties, data] };
    case 'PartyUpdated': {
      const { partyId, ...changes } = data;
      return { parties: partiesWith(contract.parties, partyId, changes) };
    }
    case 'PartyRemindersSwitched':
      return { parties: partiesWith(contract.parties, data.partyId, { muted: !data.on }) };
    case 'StepUpdatesSwitched':
      return { parties: partiesWith(contract.parties, data.partyId, { updatesSteps: data.on }) };
    case 'ClientRemindersSwitched':
      return { clientReminders: data.on };
    case 'PartyRemoved':
      return { parties: contract.parties.filter(({ id }) => id !== data.partyId) };
    case 'AddressShutOut':
      return {
        shutOut: [...contract.shutOut, data.email],
        parties: contract.parties.map((party) => (party.email === data.email ? inNewTenure(party) : party)),
      };
    case 'AddressReadmitted':
      return {
        shutOut: contract.shutOut.filter((email) => email !== data.email),
        readmitted: [...contract.readmitted, data.email],
      };
    case 'StepStatusUpdated': {
      const old = contract.steps.find(({ id }) => id === data.stepId);
      return {
        steps: stepsWith(contract.steps, data.stepId, { status: data.status, completedOn: data.completedOn }),
        // Undoing the closing must not unlock the closed file's documents.
        ...(old?.role === 'closing' &&
          old.status === 'Completed' && { documents: locked(contract.documents) }),
      };
    }
    case 'StepRescheduled': {
      const { stepId, cause, ...date } = data;
      return { steps: stepsWith(contract.steps, stepId, { ...date, dateCause: cause }) };
    }
    case 'PlanChanged':
      return { plan: data };
    case 'DatesRequested': {
      const ids = data.steps.map(({ id }) => id);
      const kept = contract.needed.map((step) => data.steps.find(({ id }) => id === step.id) ?? step);
      return {
        needed: [...kept, ...data.steps.filter((step) => !kept.includes(step))],
        leftOut: contract.leftOut.filter((id) => !ids.includes(id)),
      };
    }
    case 'DatesWaived':
      return {
        needed: contract.needed.filter(({ id }) => !data.steps.some((step) => step.id === id)),
        leftOut: [...contract.leftOut, ...data.leftOut],
      };
    case 'TimeOfDayUpdated':
      return data;
    case 'StepAdded': {
      const isOther = (id: string): boolean => id !== data.step.id;
      return {
        steps: contract.steps.toSpliced(data.index, 0, data.step),
        needed: contract.needed.filter(({ id }) => isOther(id)),
        leftOut: contract.leftOut.filter(isOther),
        removedSteps: contract.removedSteps.filter(({ id }) => isOther(id)),
      };
    }
    case 'StepRedefined': {
      const { stepId, ...changes } = data;
      return { steps: stepsWith(contract.steps, stepId, changes) };
    }
    case 'StepRemoved': {
      const steps = contract.steps.filter(({ id }) => id !== data.stepId);
      const audience = contract.steps.find(({ id }) => id === data.stepId)?.audience ?? 'team';
      return { steps, removedSteps: [...contract.removedSteps, { id: data.stepId, audience }] };
    }
    case 'StepsReordered':
      return {
        steps: data.stepIds.flatMap((stepId) => contract.steps.find(({ id }) => id === stepId) ?? []),
      };
    case 'ContractAmended':
      return {
        amendments: [...contract.amendments, data],
        salePriceCents: data.priceCents?.after ?? contract.salePriceCents,
      };
    case 'ContractCancelled':
    case 'CancellationCorrected':
      return { status: 'Cancelled', cancellation: data };
    case 'ContractReinstated':
      return { status: 'Pending', cancellation: null, cancelledAt: null };
    case 'StepCommented':
      return { steps: stepsWith(contract.steps, data.stepId, { comments: data.comments }) };
    case 'StepNoted':
      return { steps: stepsWith(contract.steps, data.stepId, { internalNote: data.internalNote }) };
    case 'ContractClosed':
    case 'ClosingDayCorrected':
      return { status: 'Closed', closedOn: data.closedOn };
    case 'ContractReopened':
      return { status: 'Pending', closedOn: null, documents: locked(contract.documents) };
    case 'ContractArchived':
      return { archive: { notes: data.notes }, parties: contract.parties.map(inNewTenure) };
    case 'ContractRestored':
      return { archive: null };
    case 'ContractFiled':
      return { filing: newFiling(data, contract.updatedAt) };
    case 'FileNumberAssigned':
      return { filing: contract.filing && { ...contract.filing, ...data } };
    case 'ContractReviewed': {
      const { by, at, note, reviewedVersion: version } = data;
      const review = { by, at, note, version, terms: termsOf(contract) };
      const approvals = data.approvesDocuments === false ? [] : approvalsBySignOff(contract, by, at);
      const decisions = [...(contract.filing?.decisions ?? []), ...approvals];
      return {
        filing: contract.filing && { ...contract.filing, review, decisions },
        documents: locked(contract.documents),
      };
    }
    case 'ContractReassigned':
      return { agent: { email: data.agentEmail, name: null, phone: null } };
    case 'ContractReleased':
      return { filing: null };
    default:
      throw new Error(`This release does not know the contract event ${type satisfies never}.`);
  }
}

/** Applies an event, without its version or actor. Commands use it to preview their own events. */
export function applyChange(contract: Contract, event: ContractChange): Contract {
  return Object.assign(copyOf(contract), changedBy(contract, event));
}

const nameOf = (actor: Actor): string => (actor.kind === 'user' ? actor.email : actor.kind);

function addressesOf(
  parties: readonly Party[],
  known: Contract['addressesAdded'],
  at: Instant,
): Contract['addressesAdded'] {
  return parties.flatMap(({ email }) =>
    email ? (known.find((each) => each.email === email) ?? { email, at }) : [],
  );
}

function evolve(contract: Contract | null, event: Recorded<ContractEvent>): Contract {
  // A system follow-up, such as numbering a file, leaves the previous user as `updatedBy`.
  const updatedBy = event.actor.kind === 'system' && contract ? contract.updatedBy : nameOf(event.actor);
  const stamp = { version: event.version, updatedBy, updatedAt: event.recordedAt };
  if (event.type === 'ContractCreated') {
    const origin = { createdBy: stamp.updatedBy, createdAt: stamp.updatedAt };
    return copyOf({
      sideAssumed: false,
      needed: [],
      leftOut: [],
      timeOfDay: null,
      ...event.data,
      clientReminders: true,
      imported: false,
      status: 'Pending',
      closedOn: null,
      archive: null,
      cancellation: null,
      cancelledAt: null,
      filing: null,
      amendments: [],
      documents: [],
      documentsVersion: 0,
      removedSteps: [],
      representations: [],
      saleDays: [],
      addressesAdded: addressesOf(event.data.parties, [], event.recordedAt),
      shutOut: [],
      readmitted: [],
      ...origin,
      ...stamp,
    });
  }
  if (!contract) throw new Error(`A contract cannot begin with ${event.type}.`);
  const changed = Object.assign(applyChange(contract, event), stamp);
  if (event.type === 'ContractCancelled') changed.cancelledAt = event.recordedAt;
  if (event.type === 'ContractFiled') changed.filing = newFiling(event.data, event.recordedAt);
  if (event.type === 'DocumentRefiled' && ('stepId' in event.data || 'itemId' in event.data))
    changed.documents = changed.documents.map((each) =>
      each.id === event.data.documentId ? { ...each, movedAt: event.recordedAt } : each,
    );
  if (changed.filing && changed.steps !== contract.steps && event.type !== 'CreationCorrected')
    changed.filing = keepingStepItems(changed.filing, contract, changed);
  if (changed.parties !== contract.parties)
    changed.addressesAdded = addressesOf(changed.parties, contract.addressesAdded, event.recordedAt);
  return changed;
}

function notingRepresentation(contract: Contract): Contract {
  const { representations, agent, side, version, updatedAt: at } = contract;
  const last = representations.at(-1);
  if (last?.agentEmail === agent.email && last.side === side) return contract;
  const latest = { version, at, agentEmail: agent.email, side };
  return Object.assign(copyOf(contract), { representations: [...representations, latest] });
}

function notingSaleDay(contract: Contract): Contract {
  const { saleDays, version } = contract;
  const closedOn = saleClosedOn(contract);
  if (closedOn === (saleDays.at(-1)?.closedOn ?? null)) return contract;
  return Object.assign(copyOf(contract), { saleDays: [...saleDays, { version, closedOn }] });
}

export const contractAggregate: Aggregate<Contract | null, ContractEvent> = {
  category: 'contract',
  initial: null,
  evolve: (contract, event) => notingSaleDay(notingRepresentation(evolve(contract, event))),
};
