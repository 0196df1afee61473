import type { CalendarDate, Instant } from '../calendar/dates.ts';
import { dollarsOrNull, toDollars } from '../money.ts';
import type { Address } from '../places/address.ts';
import type { TimeZone } from '../places/time-zones.ts';
import type { Financing, StepDescription, StepRole, Timing } from '../plans/plan.ts';
import type { Side } from '../side.ts';
import type { Amendment } from './amend/amendment.ts';
import type { Cancellation } from './cancellation.ts';
import type { PlanOffer } from './change-plan/offer.ts';
import { type Contract, type ContractStatus, closingDateOf, saleClosedOn } from './contract.ts';
import { type DateNeeded, datesNeeded } from './dates-needed.ts';
import type { ReviewState } from './filing.ts';
import { CONTACT_PARTS, EDITABLE_CARDS, type PartyField } from './party.ts';
import { type PersonRecord, peopleSeenBy } from './person-record.ts';
import { reviewStateOf } from './review.ts';
import { audiencesOf, may, type Relation, type Right, rightsOf } from './rights.ts';
import type { DateCause, Step, StepStatus } from './step.ts';

export interface StepRecord extends StepDescription {
  /** The step's place among all of the contract's steps, from 1. It is the same for every viewer. */
  step: number;
  step_id: string;
  role: StepRole;
  timing: Timing | null;
  due_date: CalendarDate;
  due_time: string | null;
  date_cause: DateCause;
  pinned: boolean;
  explanation: string | null;
  status: StepStatus;
  completed_on: CalendarDate | null;
  comments: string;
  /** Absent unless the viewer has the `internal` right. */
  internal_note?: string;
}

export interface AmendmentRecord {
  amendment_id: string;
  signed_on: CalendarDate;
  /** Absent unless the viewer has the `internal` right. */
  reason?: string;
  sale_price: { before: number | null; after: number } | null;
  dates: { step_id: string; title: string; before: CalendarDate; after: CalendarDate }[];
  /** Only if it waived a step that the viewer sees. */
  waived?: { step_id: string; title: string }[];
}

export interface CancellationRecord {
  cancelled_on: CalendarDate | null;
  reason: Cancellation['reason'];
  /** Absent unless the viewer has the `internal` right. */
  details?: string;
  earnest_money: Cancellation['earnestMoney'];
}

interface FilingRecord {
  brokerage_name: string;
  file_number: string | null;
  /** These two are absent unless the viewer has the `internal` right. */
  review_state?: ReviewState;
  review?: { by: string; at: Instant; note: string } | null;
}

/** A contract in the API's names and units, as one viewer may see it. */
export interface ContractRecord extends Address, Record<PartyField, string | null> {
  contract_id: string;
  version: number;
  country: 'US';
  time_zone: TimeZone;
  side: Side;
  agent_name: string | null;
  agent_email: string;
  agent_phone: string | null;
  /** Everyone but the agent, including the people on the fixed cards. */
  people: PersonRecord[];
  /** Absent unless the viewer has the `internal` right. */
  client_reminders?: boolean;
  contract_acceptance_date: CalendarDate;
  closing_date: CalendarDate;
  sale_price: number | null;
  earnest_money: number | null;
  mls_number: string | null;
  escrow_number: string | null;
  contract_status: ContractStatus;
  /** The day that the sale closed, even while other steps keep the status Pending. */
  closed_on: CalendarDate | null;
  cancellation: CancellationRecord | null;
  filing: FilingRecord | null;
  plan: string;
  plan_name: string;
  financing: Financing | null;
  hoa: boolean;
  time_of_day: string | null;
  steps: StepRecord[];
  /** Absent unless the viewer has the `internal` right. */
  dates_needed?: DateNeeded[];
  /** Only where the contract is shown to its team. */
  plan_offer?: PlanOffer | null;
  amendments: AmendmentRecord[];
  createdBy: string;
  updatedBy: string;
  created_at: Instant;
  updated_at: Instant;
  /** Only on an archived contract. */
  contract_archive_notes?: string;
  rights: Right[];
  /** Only for the team. The brokerage still holds the file. */
  agent_has_left?: boolean;
  /** Only for a team that has lost its rights to change the contract. */
  read_only_reason?: string;
}

export function toStepRecord(step: Step, index: number): StepRecord {
  return {
    step: index + 1,
    step_id: step.id,
    title: step.title,
    meaning: step.meaning,
    responsible: step.responsible,
    kind: step.kind,
    role: step.role,
    timing: step.timing,
    audience: step.audience,
    document: step.document,
    due_date: step.dueDate,
    due_time: step.dueTime,
    date_cause: step.dateCause,
    pinned: step.pinned,
    explanation: step.explanation,
    status: step.status,
    completed_on: step.completedOn,
    comments: step.comments,
    internal_note: step.internalNote,
  };
}

export function fromStepRecord(record: StepRecord): Step {
  const {
    step: _place,
    step_id,
    due_date,
    due_time,
    date_cause,
    completed_on,
    internal_note = '',
    ...same
  } = record;
  return {
    ...same,
    id: step_id,
    dueDate: due_date,
    dueTime: due_time,
    dateCause: date_cause,
    completedOn: completed_on,
    internalNote: internal_note,
  };
}

/** Removes references to steps that the viewer cannot see: their ids, and their titles in the explanation. */
function withoutHidden(step: StepRecord, seen: readonly StepRecord[]): StepRecord {
  const { timing, explanation } = step;
  const starts = [timing?.anchor, timing?.or_later].flatMap((start) =>
    typeof start === 'object' ? start.step : [],
  );
  if (starts.every((id) => seen.some(({ step_id }) => step_id === id))) return step;
  return { ...step, timing: null, explanation: explanation?.includes('"') ? null : explanation };
}

function stepsSeenBy(relation: Relation, contract: Contract): StepRecord[] {
  const audiences = audiencesOf(relation, contract.side);
  const steps = contract.steps.map(toStepRecord).filter(({ audience }) => audiences.includes(audience));
  return may(relation, 'internal')
    ? steps
    : steps.map(({ internal_note: _withheld, ...shared }) => withoutHidden(shared, steps));
}

export function toPriceChange(cents: Amendment['priceCents']): AmendmentRecord['sale_price'] {
  return cents && { before: dollarsOrNull(cents.before), after: toDollars(cents.after) };
}

/** Each with only the dates of steps that the viewer sees. */
function amendmentsSeenBy(
  relation: Relation,
  contract: Contract,
  steps: readonly StepRecord[],
): AmendmentRecord[] {
  return contract.amendments.map(({ id, signedOn, reason, priceCents, dates, waived }) => {
    const seen = steps.filter(({ step_id }) => waived?.includes(step_id));
    return {
      amendment_id: id,
      signed_on: signedOn,
      ...(may(relation, 'internal') && { reason }),
      sale_price: toPriceChange(priceCents),
      dates: dates.flatMap(({ stepId, before, after }) => {
        const step = steps.find(({ step_id }) => step_id === stepId);
        return step ? [{ step_id: stepId, title: step.title, before, after }] : [];
      }),
      ...(seen.length > 0 && { waived: seen.map(({ step_id, title }) => ({ step_id, title })) }),
    };
  });
}

function cancellationSeenBy(relation: Relation, { cancellation }: Contract): CancellationRecord | null {
  if (!cancellation) return null;
  const { cancelledOn, reason, details, earnestMoney } = cancellation;
  return {
    cancelled_on: cancelledOn,
    reason,
    ...(may(relation, 'internal') && { details }),
    earnest_money: earnestMoney,
  };
}

function filingSeenBy(relation: Relation, contract: Contract): FilingRecord | null {
  const { filing } = contract;
  if (!filing) return null;
  const shared = { brokerage_name: filing.brokerageName, file_number: filing.fileNumber };
  if (!may(relation, 'internal')) return shared;
  const { review } = filing;
  return {
    ...shared,
    review_state: reviewStateOf(contract),
    review: review && { by: review.by, at: review.at, note: review.note },
  };
}

function partyFieldsOf(people: readonly PersonRecord[]): Record<PartyField, string | null> {
  const fields: Partial<Record<PartyField, string | null>> = {};
  for (const card of EDITABLE_CARDS) {
    const party = people.find(({ role }) => role === card.role);
    for (const part of CONTACT_PARTS) fields[card[part]] = party?.[part] ?? null;
  }
  return fields as Record<PartyField, string | null>;
}

export function toRecord(contract: Contract, relation: Relation): ContractRecord {
  const { timeZone, ...address } = contract.property;
  const steps = stepsSeenBy(relation, contract);
  const people = peopleSeenBy(relation, contract.parties);
  return {
    contract_id: contract.id,
    version: contract.version,
    ...address,
    country: 'US',
    time_zone: timeZone,
    side: contract.side,
    agent_name: contract.agent.name,
    agent_email: contract.agent.email,
    agent_phone: contract.agent.phone,
    ...partyFieldsOf(people),
    people,
    ...(may(relation, 'internal') && { client_reminders: contract.clientReminders }),
    contract_acceptance_date: contract.acceptanceDate,
    closing_date: closingDateOf(contract),
    sale_price: dollarsOrNull(contract.salePriceCents),
    earnest_money: dollarsOrNull(contract.earnestMoneyCents),
    mls_number: contract.mlsNumber,
    escrow_number: contract.escrowNumber,
    contract_status: contract.status,
    closed_on: saleClosedOn(contract),
    cancellation: cancellationSeenBy(relation, contract),
    filing: filingSeenBy(relation, contract),
    plan: contract.plan.id,
    plan_name: contract.plan.name,
    financing: contract.plan.financing,
    hoa: contract.plan.hoa,
    time_of_day: contract.timeOfDay?.time ?? null,
    steps,
    ...(may(relation, 'internal') && { dates_needed: datesNeeded(contract) }),
    amendments: amendmentsSeenBy(relation, contract, steps),
    createdBy: contract.createdBy,
    updatedBy: contract.updatedBy,
    created_at: contract.createdAt,
    updated_at: contract.updatedAt,
    ...(contract.archive && may(relation, 'internal') && { contract_archive_notes: contract.archive.notes }),
    rights: rightsOf(relation),
  };
}
