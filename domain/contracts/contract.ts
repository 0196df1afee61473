import type { CalendarDate, Instant } from '../calendar/dates.ts';
import type { Address } from '../places/address.ts';
import type { TimeZone } from '../places/time-zones.ts';
import type { Financing, PlanStep } from '../plans/plan.ts';
import type { Side } from '../side.ts';
import type { Amendment } from './amend/amendment.ts';
import type { Cancellation } from './cancellation.ts';
import type { Document } from './document.ts';
import type { Filing } from './filing.ts';
import type { Party } from './party.ts';
import type { Step } from './step.ts';

export const CONTRACT_STATUSES = ['Pending', 'Closed', 'Cancelled'] as const;
export type ContractStatus = (typeof CONTRACT_STATUSES)[number];

export interface Property extends Address {
  /** "Today", "overdue" and "days to closing" use this zone, wherever the viewer is. */
  timeZone: TimeZone;
}

/** A name or phone left null is taken from the agent's account, so that it stays current. */
interface Agent {
  email: string;
  name: string | null;
  phone: string | null;
}

export interface FileDetails {
  earnestMoneyCents: number | null;
  mlsNumber: string | null;
  escrowNumber: string | null;
}

/** The plan that a contract's steps came from, and the options that selected its steps. */
export interface ChosenPlan {
  id: string;
  /** Only a saved plan has one. */
  version?: number;
  name: string;
  financing: Financing | null;
  hoa: boolean;
  /** The state whose form the steps were last checked against. If not the property's, a check is offered. */
  checkedFor?: string;
  /** The built-in plan that was suggested when the team chose this one instead. It is not offered again. */
  passedOver?: string;
  /** Maps the plan's step ids to the contract's, where a step of an earlier plan already had the id. */
  stepIds?: Record<string, string>;
}

/** A deadline with no date yet. If `agreed`, its days are known and it waits for its anchor's date. */
export type NeededStep = PlanStep & { agreed?: true };

/** The one cut-off that a Colorado contract gives to many of its deadlines. */
export interface TimeOfDay {
  stepIds: string[];
  /** `HH:mm`; null where the contract leaves it blank, and absent until the team has said. */
  time?: string | null;
}

/** What the plan still needs from the signed contract, and what the team left out. */
export interface Blanks {
  needed: NeededStep[];
  /** The plan's steps that the team said do not apply. */
  leftOut: string[];
  timeOfDay: TimeOfDay | null;
}

/** The contract's agent and side, from a version onwards. */
export interface Representation {
  version: number;
  at: Instant;
  agentEmail: string;
  side: Side;
}

export interface Contract extends FileDetails, Blanks {
  id: string;
  version: number;
  agent: Agent;
  side: Side;
  /** It was added without a side, and counts as both until it is given one. */
  sideAssumed: boolean;
  property: Property;
  acceptanceDate: CalendarDate;
  salePriceCents: number | null;
  /** Oldest first. Used to find whether someone's access has ever had a gap. */
  representations: Representation[];
  /** Each version at which `saleClosedOn` changed, with what it gave from then on. */
  saleDays: { version: number; closedOn: CalendarDate | null }[];
  parties: Party[];
  /** When each party's address came onto the contract. */
  addressesAdded: { email: string; at: Instant }[];
  /** Addresses whose owners chose "This is not me". Being a party gives them no access. */
  shutOut: string[];
  /** Addresses that the team has let back in after that. */
  readmitted: string[];
  /** While false, nobody outside the team gets digests or amendment notices. */
  clientReminders: boolean;
  imported: boolean;
  plan: ChosenPlan;
  steps: Step[];
  removedSteps: Pick<Step, 'id' | 'audience'>[];
  amendments: Amendment[];
  documents: Document[];
  /** The contract's version when its documents last changed, or 0. */
  documentsVersion: number;
  cancellation: Cancellation | null;
  /** When the cancellation was first recorded, which may be days after the deal fell through. */
  cancelledAt: Instant | null;
  filing: Filing | null;
  status: ContractStatus;
  closedOn: CalendarDate | null;
  archive: { notes: string } | null;
  createdBy: string;
  createdAt: Instant;
  updatedBy: string;
  updatedAt: Instant;
}

/** Runs for every event. Listing the fields gives all copies one shape, and is far faster than a spread. */
export function copyOf(contract: Contract): Required<Contract> {
  return {
    id: contract.id,
    version: contract.version,
    agent: contract.agent,
    side: contract.side,
    sideAssumed: contract.sideAssumed,
    property: contract.property,
    acceptanceDate: contract.acceptanceDate,
    salePriceCents: contract.salePriceCents,
    earnestMoneyCents: contract.earnestMoneyCents,
    mlsNumber: contract.mlsNumber,
    escrowNumber: contract.escrowNumber,
    representations: contract.representations,
    saleDays: contract.saleDays,
    parties: contract.parties,
    addressesAdded: contract.addressesAdded,
    shutOut: contract.shutOut,
    readmitted: contract.readmitted,
    clientReminders: contract.clientReminders,
    imported: contract.imported,
    plan: contract.plan,
    steps: contract.steps,
    needed: contract.needed,
    leftOut: contract.leftOut,
    timeOfDay: contract.timeOfDay,
    removedSteps: contract.removedSteps,
    amendments: contract.amendments,
    documents: contract.documents,
    documentsVersion: contract.documentsVersion,
    cancellation: contract.cancellation,
    cancelledAt: contract.cancelledAt,
    filing: contract.filing,
    status: contract.status,
    closedOn: contract.closedOn,
    archive: contract.archive,
    createdBy: contract.createdBy,
    createdAt: contract.createdAt,
    updatedBy: contract.updatedBy,
    updatedAt: contract.updatedAt,
  };
}

export function closingStepOf({ steps }: Pick<Contract, 'steps'>): Step {
  const step = steps.find(({ role }) => role === 'closing');
  if (!step) throw new Error('Every contract has a closing step.');
  return step;
}

export function closingDateOf(contract: Pick<Contract, 'steps'>): CalendarDate {
  return closingStepOf(contract).dueDate;
}

/**
 * The day that the sale closed, or null if it has not. The sale closes with its closing step, while the status
 * stays Pending until every other step is done too. The due date stands in for a day that nobody knows.
 */
export function saleClosedOn(contract: Pick<Contract, 'steps' | 'status' | 'closedOn'>): CalendarDate | null {
  if (contract.status !== 'Pending') return contract.closedOn;
  const { status, completedOn, dueDate } = closingStepOf(contract);
  return status === 'Completed' ? (completedOn ?? dueDate) : null;
}
