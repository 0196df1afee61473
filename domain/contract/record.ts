import type { CalendarDate, Instant } from '../calendar/dates.ts';
import { toDollars } from '../money.ts';
import type { Address } from '../places/address.ts';
import type { TimeZone } from '../places/time-zones.ts';
import type { Audience, StepRole, Timing } from '../plans/plan.ts';
import { type Contract, type ContractStatus, closingDateOf } from './contract.ts';
import { CONTACT_PARTS, EDITABLE_CARDS, type PartyField, type Side } from './party.ts';
import { audiencesOf, may, type Relation, type Right, rightsOf } from './rights.ts';
import type { DateCause, Step, StepStatus } from './step.ts';

export interface StepRecord {
  /** The step's place among all of the contract's steps, from 1. It is the same for every viewer. */
  step: number;
  step_id: string;
  title: string;
  role: StepRole;
  timing: Timing;
  audience: Audience;
  due_date: CalendarDate;
  date_cause: DateCause;
  status: StepStatus;
  completed_on: CalendarDate | null;
  comments: string;
  /** Absent for those who may not read it. */
  internal_note?: string;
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
  contract_acceptance_date: CalendarDate;
  closing_date: CalendarDate;
  sale_price: number | null;
  contract_status: ContractStatus;
  closed_on: CalendarDate | null;
  plan: string;
  steps: StepRecord[];
  createdBy: string;
  updatedBy: string;
  created_at: Instant;
  updated_at: Instant;
  /** Only on an archived contract. */
  contract_archive_notes?: string;
  /** What this viewer may do. */
  rights: Right[];
}

export function toStepRecord(step: Step, index: number): StepRecord {
  return {
    step: index + 1,
    step_id: step.id,
    title: step.title,
    role: step.role,
    timing: step.timing,
    audience: step.audience,
    due_date: step.dueDate,
    date_cause: step.dateCause,
    status: step.status,
    completed_on: step.completedOn,
    comments: step.comments,
    internal_note: step.internalNote,
  };
}

function stepsSeenBy(relation: Relation, contract: Contract): StepRecord[] {
  const steps = contract.steps
    .map(toStepRecord)
    .filter(({ audience }) => audiencesOf(relation).includes(audience));
  return may(relation, 'internal') ? steps : steps.map(({ internal_note: _withheld, ...shared }) => shared);
}

function partyFieldsOf(contract: Contract): Record<PartyField, string | null> {
  const fields: Partial<Record<PartyField, string | null>> = {};
  for (const card of EDITABLE_CARDS) {
    const party = contract.parties.find(({ role }) => role === card.role);
    for (const part of CONTACT_PARTS) fields[card[part]] = party?.[part] ?? null;
  }
  return fields as Record<PartyField, string | null>;
}

export function toRecord(contract: Contract, relation: Relation): ContractRecord {
  const { timeZone, ...address } = contract.property;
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
    ...partyFieldsOf(contract),
    contract_acceptance_date: contract.acceptanceDate,
    closing_date: closingDateOf(contract),
    sale_price: contract.salePriceCents === null ? null : toDollars(contract.salePriceCents),
    contract_status: contract.status,
    closed_on: contract.closedOn,
    plan: contract.plan.id,
    steps: stepsSeenBy(relation, contract),
    createdBy: contract.createdBy,
    updatedBy: contract.updatedBy,
    created_at: contract.createdAt,
    updated_at: contract.updatedAt,
    ...(contract.archive && may(relation, 'internal') && { contract_archive_notes: contract.archive.notes }),
    rights: rightsOf(relation),
  };
}
