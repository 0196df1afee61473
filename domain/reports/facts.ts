import type { CalendarDate } from '../calendar/dates.ts';
import { todayAt } from '../calendar/wall-clock.ts';
import type { Cancellation } from '../contracts/cancellation.ts';
import {
  type Contract,
  type ContractStatus,
  closingDateOf,
  closingStepOf,
  saleClosedOn,
} from '../contracts/contract.ts';
import type { ReviewState } from '../contracts/filing.ts';
import { reviewStateOf } from '../contracts/review.ts';
import { isDoneOnUnknownDay, type Step } from '../contracts/step.ts';
import { formatAddress } from '../places/address.ts';
import type { TimeZone } from '../places/time-zones.ts';
import type { Side } from '../side.ts';
import { type FileFacts, fileFactsOf } from './file-facts.ts';

export interface ContractFacts extends FileFacts {
  agent_email: string;
  side: Side;
  brokerage_id: string | null;
  file_number: string | null;
  status: ContractStatus;
  archived: boolean;
  address: string;
  time_zone: TimeZone;
  buyer_name: string | null;
  seller_name: string | null;
  sale_price_cents: number | null;
  earnest_money_cents: number | null;
  acceptance_date: CalendarDate;
  /**
   * The closing date before any amendment. Corrections do not count as slips. Null for a closing imported
   * with a single date, which cannot show both when it was due and when it took place.
   */
  first_closing_date: CalendarDate | null;
  closing_date: CalendarDate;
  closed_on: CalendarDate | null;
  cancelled_on: CalendarDate | null;
  /** Decides in which period a cancellation counts, even one whose day is unknown. It is never shown. */
  cancellation_counts_on: CalendarDate | null;
  cancellation_reason: Cancellation['reason'] | null;
  earnest_money_outcome: Cancellation['earnestMoney'] | null;
  review_state: ReviewState | null;
  reviewed_by: string | null;
  /** The day at the property. */
  reviewed_on: CalendarDate | null;
}

function firstClosingDateOf(contract: Contract): CalendarDate | null {
  const { id: closingId, status, completedOn } = closingStepOf(contract);
  if (isDoneOnUnknownDay({ status, completed_on: completedOn })) return null;
  const firstMove = contract.amendments
    .flatMap(({ dates }) => dates)
    .find(({ stepId }) => stepId === closingId);
  return firstMove?.before ?? closingDateOf(contract);
}

/** A deal that was imported as cancelled, with no day, was over by its closing date and by the day of the import. */
function cancellationCountsOn(contract: Contract): CalendarDate | null {
  const { cancellation, createdAt, property } = contract;
  if (!cancellation) return null;
  if (cancellation.cancelledOn) return cancellation.cancelledOn;
  return [closingDateOf(contract), todayAt(createdAt, property.timeZone)].sort()[0] ?? null;
}

export function factsOf(contract: Contract): ContractFacts {
  const { filing, cancellation, parties } = contract;
  const namesOf = (...roles: string[]): string | null =>
    parties
      .filter(({ role, name }) => name && roles.includes(role))
      .map(({ name }) => name)
      .join(' and ') || null;
  return {
    agent_email: contract.agent.email,
    side: contract.side,
    brokerage_id: filing?.brokerageId ?? null,
    file_number: filing?.fileNumber ?? null,
    status: contract.status,
    archived: contract.archive !== null,
    address: formatAddress(contract.property),
    time_zone: contract.property.timeZone,
    buyer_name: namesOf('buyer', 'co_buyer'),
    seller_name: namesOf('seller', 'co_seller'),
    sale_price_cents: contract.salePriceCents,
    earnest_money_cents: contract.earnestMoneyCents,
    acceptance_date: contract.acceptanceDate,
    first_closing_date: firstClosingDateOf(contract),
    closing_date: closingDateOf(contract),
    closed_on: saleClosedOn(contract),
    cancelled_on: cancellation?.cancelledOn ?? null,
    cancellation_counts_on: cancellationCountsOn(contract),
    cancellation_reason: cancellation?.reason ?? null,
    earnest_money_outcome: cancellation?.earnestMoney ?? null,
    review_state: filing && reviewStateOf(contract),
    reviewed_by: filing?.review?.by ?? null,
    reviewed_on: filing?.review ? todayAt(filing.review.at, contract.property.timeZone) : null,
    ...fileFactsOf(contract),
  };
}

export interface StepOutcome {
  title: string;
  completed_on: CalendarDate;
  on_time: boolean;
}

/** A step completed on an unknown day has no outcome, and the acceptance is not work that can be late. */
export function outcomeOf(step: Step | undefined): StepOutcome | undefined {
  if (!step?.completedOn || step.role === 'acceptance') return undefined;
  return { title: step.title, completed_on: step.completedOn, on_time: step.completedOn <= step.dueDate };
}
