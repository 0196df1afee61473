import { formatDate } from '../calendar/format.ts';
import type { Amendment } from '../contracts/amend/amendment.ts';
import { CANCELLATION_REASONS, EARNEST_MONEY_OUTCOMES } from '../contracts/cancellation.ts';
import type { ChecklistEvent } from '../contracts/checklist/events.ts';
import { type Contract, closingDateOf } from '../contracts/contract.ts';
import type { DocumentEvent } from '../contracts/document-events.ts';
import type { ContractEvent } from '../contracts/events.ts';
import { hasFixedCard } from '../contracts/party.ts';
import type { DateCause, Step } from '../contracts/step.ts';
import { formatDollars, toDollars } from '../money.ts';
import { nameParty } from '../people/name-party.ts';
import { formatAddress } from '../places/address.ts';
import type { Audience } from '../plans/plan.ts';
import { enteredAs, fromAndTo, listed, quoted } from './change-wording.ts';
import type { Change, Kind } from './entry.ts';
import { describeParty, partyOf } from './tell-people.ts';
import { tellPlanChange, tellRequest, tellTimeOfDay } from './tell-plan.ts';
import { tellReading } from './tell-reading.ts';

/** An event in words. The sentence leaves out who did it, which is the same for all events of a command. */
export interface Telling {
  kind: Kind;
  sentence: string;
  why?: string | null;
  /** A message's words. */
  text?: string;
}

export interface Scene {
  /** For the first event, `before` equals `after`. */
  before: Contract;
  after: Contract;
  changes: Change[];
}

const CORRECTION = 'A correction of what had been entered, not an amendment.';

const DATE_REASONS: Record<DateCause, string | null> = {
  plan: 'Counted by the plan.',
  hand: 'Set by hand, not by an amendment.',
  correction: CORRECTION,
  // The history adds the amendment's own reason and the day that it was signed.
  amendment: null,
};

function stepOf({ steps }: Contract, stepId: string): Step {
  const step = steps.find(({ id }) => id === stepId);
  if (!step) throw new Error(`The contract has no step ${stepId}.`);
  return step;
}

const titleOf = (contract: Contract, stepId: string): string => quoted(stepOf(contract, stepId).title);

function tellEntered(kind: Kind, changes: readonly Change[]): Telling {
  return changes.every(({ before }) => before === null)
    ? { kind, sentence: `Entered ${enteredAs(changes)}.` }
    : { kind, sentence: `Corrected ${fromAndTo(changes)}.`, why: CORRECTION };
}

function tellSide({ before, after, changes }: Scene): Telling {
  const told = tellEntered(
    'details',
    changes.filter(({ field }) => field === 'side'),
  );
  const shared = ({ steps, documents }: Contract): Audience[] =>
    [...steps, ...documents].map(({ audience }) => audience);
  const kept = shared(after)[shared(before).indexOf('our-side')];
  return kept
    ? { ...told, sentence: `${told.sentence} What was shared with our clients stays with the ${kept}.` }
    : told;
}

const day = (date: string | null): string => (date ? formatDate(date) : 'an unknown day');

function tellStatus(old: Step, { title, status, completedOn }: Step): string {
  if (old.status === status)
    return `Corrected the day that ${quoted(title)} was completed from ${day(old.completedOn)} to ${day(completedOn)}.`;
  return `Marked ${quoted(title)} as ${status}${completedOn ? ` on ${day(completedOn)}` : ''} (it was ${old.status}).`;
}

function tellMove(old: Step, { title, role, dueDate, pinned }: Step): string {
  const what = role === 'closing' ? `the closing date (${quoted(title)})` : quoted(title);
  if (old.dueDate !== dueDate)
    return `Moved ${what} from ${formatDate(old.dueDate)} to ${formatDate(dueDate)}.`;
  return `Kept ${what} on ${formatDate(dueDate)}, as a ${pinned ? 'fixed' : 'counted'} date.`;
}

function tellText(what: string, before: string, after: string): Telling {
  const kind = 'note';
  if (!before) return { kind, sentence: `Wrote ${what}: ${quoted(after)}` };
  if (!after) return { kind, sentence: `Removed ${what}, which read: ${quoted(before)}` };
  return { kind, sentence: `Changed ${what} from ${quoted(before)} to ${quoted(after)}` };
}

function tellAmendment({ dates: moved, waived = [] }: Amendment, changes: readonly Change[]): string {
  const dates = moved.length;
  const price = changes.filter(({ field }) => field === 'sale_price');
  const effects = [
    ...(price.length > 0 ? [`changed ${fromAndTo(price)}`] : []),
    ...(dates > 0 ? [`moved ${dates} ${dates === 1 ? 'date' : 'dates'}`] : []),
    ...(waived.length > 0 ? [`waived ${waived.length} ${waived.length === 1 ? 'step' : 'steps'}`] : []),
  ];
  const isReviewDue = changes.some(({ field }) => field === 'filing.review_state');
  return `Recorded an amendment${effects.length > 0 ? ` that ${listed(effects)}` : ''}.${isReviewDue ? ' The contract needs a new review.' : ''}`;
}

function tellCreation(contract: Contract): string {
  const { property, acceptanceDate, salePriceCents, steps, plan } = contract;
  const price = salePriceCents === null ? '' : ` at ${formatDollars(toDollars(salePriceCents))}`;
  return `Created the contract for ${formatAddress(property)}, accepted on ${formatDate(acceptanceDate)}${price} and closing on ${formatDate(closingDateOf(contract))}, with ${steps.length} steps from the plan ${quoted(plan.name)}.`;
}

/** A new type of event does not compile until it has its sentence here. */
export function tellChange(
  { type, data }: Exclude<ContractEvent, DocumentEvent | ChecklistEvent>,
  { before, after, changes }: Scene,
): Telling {
  switch (type) {
    case 'ContractCreated':
      return { kind: 'status', sentence: tellCreation(after) };
    case 'CreationCorrected': {
      const own = changes.filter(({ step_id }) => !step_id);
      const what = own.length > 0 ? `, and corrected ${fromAndTo(own)}` : '';
      const steps =
        own.length < changes.length
          ? ` Its steps were counted afresh from the plan ${quoted(after.plan.name)}.`
          : '';
      return { kind: 'details', sentence: `Sent the new contract again${what}.${steps}`, why: CORRECTION };
    }
    case 'ContractImported': {
      const done = data.doneStepIds.length;
      const steps =
        done > 0 ? `, with ${done} ${done === 1 ? 'step' : 'steps'} completed on an unknown day` : '';
      const file = data.fileName ? quoted(data.fileName) : 'a spreadsheet';
      return { kind: 'status', sentence: `Imported the contract from row ${data.line} of ${file}${steps}.` };
    }
    case 'DocumentRead':
      return { kind: 'document', sentence: tellReading(data) };
    case 'PropertyCorrected':
    case 'SalePriceCorrected':
    case 'FileDetailsUpdated':
      return tellEntered('details', changes);
    case 'SideCorrected':
      return tellSide({ before, after, changes });
    case 'AcceptanceDateCorrected':
    case 'ClosingDayCorrected':
      return tellEntered('date', changes);
    case 'PartyAdded':
      return { kind: 'people', sentence: `Added ${describeParty(data)}.` };
    case 'PartyUpdated': {
      // A fixed card's field label already names the role.
      const party = partyOf(before, data.partyId);
      const opening = hasFixedCard(party.role) ? 'Changed' : `For ${nameParty(party)}, changed`;
      return { kind: 'people', sentence: `${opening} ${fromAndTo(changes)}.` };
    }
    case 'PartyRemoved':
      return { kind: 'people', sentence: `Removed ${describeParty(partyOf(before, data.partyId))}.` };
    case 'AddressShutOut':
      return {
        kind: 'people',
        sentence: `Ended the access of ${data.email}.`,
        why: 'Its reader answered "This is not me".',
      };
    case 'AddressReadmitted':
      return { kind: 'people', sentence: `Gave ${data.email} their access back.` };
    case 'PartyRemindersSwitched':
    case 'ClientRemindersSwitched': {
      const whom = 'partyId' in data ? nameParty(partyOf(after, data.partyId)) : 'everyone outside the team';
      return { kind: 'reminder', sentence: `Turned ${data.on ? 'on' : 'off'} reminders to ${whom}.` };
    }
    case 'StepUpdatesSwitched': {
      const whom = nameParty(partyOf(before, data.partyId));
      return {
        kind: 'people',
        sentence: `${data.on ? 'Allowed' : 'No longer allowed'} ${whom} to set the status and comments of steps.`,
      };
    }
    case 'StepStatusUpdated':
      return { kind: 'step', sentence: tellStatus(stepOf(before, data.stepId), stepOf(after, data.stepId)) };
    case 'StepRescheduled':
      return {
        kind: 'date',
        sentence: tellMove(stepOf(before, data.stepId), stepOf(after, data.stepId)),
        why: (data.cause === 'plan' && data.explanation) || DATE_REASONS[data.cause],
      };
    case 'PlanChanged':
      return { kind: 'details', sentence: tellPlanChange(before.plan, data) };
    case 'DatesRequested':
      return { kind: 'date', sentence: tellRequest(before, data.steps) };
    case 'DatesWaived':
      return { kind: 'date', sentence: `Left out ${listed(data.steps.map(({ title }) => quoted(title)))}.` };
    case 'TimeOfDayUpdated':
      return { kind: 'date', sentence: tellTimeOfDay(data.timeOfDay) };
    case 'StepAdded':
      return {
        kind: 'step',
        sentence: `Added the step ${quoted(data.step.title)}, due ${formatDate(data.step.dueDate)}.`,
      };
    case 'StepRedefined':
      return {
        kind: 'step',
        sentence: `On ${titleOf(before, data.stepId)}, changed ${fromAndTo(changes) || 'how its date is counted'}.`,
      };
    case 'StepRemoved': {
      const { title, dueDate } = stepOf(before, data.stepId);
      return { kind: 'step', sentence: `Removed the step ${quoted(title)}, due ${formatDate(dueDate)}.` };
    }
    case 'StepsReordered':
      return { kind: 'step', sentence: 'Put the steps in another order. No date changed.' };
    case 'StepCommented': {
      const { title, comments } = stepOf(before, data.stepId);
      return tellText(`the comments on ${quoted(title)}`, comments, data.comments);
    }
    case 'StepNoted': {
      const { title, internalNote } = stepOf(before, data.stepId);
      return tellText(`the internal note on ${quoted(title)}`, internalNote, data.internalNote);
    }
    case 'ContractAmended':
      return { kind: 'amendment', sentence: tellAmendment(data, changes) };
    case 'ContractCancelled':
      return {
        kind: 'status',
        sentence: `Cancelled the contract as of ${day(data.cancelledOn)}. Earnest money: ${EARNEST_MONEY_OUTCOMES[data.earnestMoney].toLowerCase()}.`,
        why: [CANCELLATION_REASONS[data.reason], data.details].filter(Boolean).join(': '),
      };
    case 'CancellationCorrected':
      return { kind: 'status', sentence: `Corrected ${fromAndTo(changes)}.` };
    case 'ContractReinstated':
      return { kind: 'status', sentence: 'Reinstated the cancelled contract.', why: data.reason };
    case 'ContractClosed':
      return {
        kind: 'status',
        sentence: `Closed the contract as of ${formatDate(data.closedOn)}.`,
        why: 'Every step is done.',
      };
    case 'ContractReopened':
      return { kind: 'status', sentence: 'Reopened the closed contract.', why: 'A step is open again.' };
    case 'ContractArchived':
      return { kind: 'status', sentence: 'Deleted the contract. Its history is kept.', why: data.notes };
    case 'ContractRestored':
      return { kind: 'status', sentence: 'Restored the deleted contract.' };
    case 'ContractFiled':
      return { kind: 'brokerage', sentence: `Filed the contract with ${quoted(data.brokerageName)}.` };
    case 'FileNumberAssigned':
      return { kind: 'brokerage', sentence: `Gave the contract the file number ${data.fileNumber}.` };
    case 'ContractReviewed':
      return {
        kind: 'brokerage',
        sentence: `Signed off a review of the contract as it stood at version ${data.reviewedVersion}${data.note ? `, noting: ${quoted(data.note)}` : '.'}`,
      };
    case 'ContractReassigned':
      return {
        kind: 'brokerage',
        sentence: `Reassigned the contract from ${before.agent.email} to ${data.agentEmail}.`,
        why: data.reason,
      };
    case 'ContractReleased':
      return {
        kind: 'brokerage',
        sentence: `Released the contract from ${quoted(before.filing?.brokerageName ?? 'its brokerage')}.`,
        why: data.reason,
      };
    default:
      throw new Error(`The contract event ${type satisfies never} has no sentence.`);
  }
}
