import type { CalendarDate } from '#domain/calendar/dates.ts';
import type { WallClock } from '#domain/calendar/wall-clock.ts';
import { awaitedAmong, closingOf, lastsPast } from '#domain/contracts/awaited.ts';
import type { Contract, ContractStatus } from '#domain/contracts/contract.ts';
import type { ReviewState } from '#domain/contracts/filing.ts';
import { dueMoment, momentOf } from '#domain/contracts/progress.ts';
import type { StepRecord } from '#domain/contracts/record.ts';
import { isDone } from '#domain/contracts/step.ts';
import { dollarsOrNull } from '#domain/money.ts';
import type { Address } from '#domain/places/address.ts';
import type { TimeZone } from '#domain/places/time-zones.ts';
import type { Side } from '#domain/side.ts';
import type { Searched } from './search-text.ts';

export interface ListedContract extends Address {
  contract_id: string;
  agent_email: string;
  agent_name: string | null;
  side: Side;
  clients: string[];
  contract_status: ContractStatus;
  time_zone: TimeZone;
  sale_price: number | null;
  contract_acceptance_date: CalendarDate;
  closing_date: CalendarDate;
  closed_on: CalendarDate | null;
  cancelled_on: CalendarDate | null;
  archived: boolean;
  file_number: string | null;
  review_state: ReviewState | null;
  steps_done: number;
  steps_total: number;
  steps_overdue: number;
  next_step: Pick<StepRecord, 'step' | 'title' | 'due_date' | 'due_time'> | null;
  /** Only on request. */
  place?: string;
  /** Only in a search. */
  matched?: Searched[];
  matched_note?: string;
}

type NextStep = NonNullable<ListedContract['next_step']>;

/** What a list shows of the steps. Part of that depends on the time, so the query works it out from this. */
export interface StepSummary {
  total: number;
  done: number;
  /** The moment from which each open step counts as overdue. */
  late: string[];
  /** In order. The next step is the first of them that is still awaited. */
  upcoming: { next: NextStep; until: string | null }[];
}

/** `steps` are those that the viewer sees. */
export function summarize(steps: readonly StepRecord[], contract: Contract, isInside: boolean): StepSummary {
  const awaited = awaitedAmong(steps, closingOf(contract), isInside).sort((one, other) =>
    dueMoment(one.step).localeCompare(dueMoment(other.step)),
  );
  const firstLasting = awaited.findIndex(({ until }) => until === null);
  return {
    total: steps.length,
    done: steps.filter(isDone).length,
    late: awaited.filter(({ until }) => until === null).map(({ step }) => dueMoment(step)),
    upcoming: (firstLasting < 0 ? awaited : awaited.slice(0, firstLasting + 1)).map(
      ({ step: { step, title, due_date, due_time }, until }) => ({
        next: { step, title, due_date, due_time },
        until,
      }),
    ),
  };
}

export interface StoredListing extends Omit<ListedContract, 'sale_price' | `steps_${string}` | 'next_step'> {
  sale_price_cents: number | null;
  steps: StepSummary;
}

/** `now` is the clock at the property. */
export function toListed(row: StoredListing, now: WallClock): ListedContract {
  const { total, done, late, upcoming } = row.steps;
  const isLive = row.contract_status === 'Pending' && !row.archived;
  const moment = momentOf(now);
  return {
    contract_id: row.contract_id,
    agent_email: row.agent_email,
    agent_name: row.agent_name,
    side: row.side,
    clients: row.clients,
    contract_status: row.contract_status,
    address: row.address,
    apartment: row.apartment,
    city: row.city,
    state: row.state,
    zipcode: row.zipcode,
    time_zone: row.time_zone,
    sale_price: dollarsOrNull(row.sale_price_cents),
    contract_acceptance_date: row.contract_acceptance_date,
    closing_date: row.closing_date,
    closed_on: row.closed_on,
    cancelled_on: row.cancelled_on,
    archived: row.archived,
    file_number: row.file_number,
    review_state: row.review_state,
    steps_done: done,
    steps_total: total,
    steps_overdue: isLive ? late.filter((from) => from <= moment).length : 0,
    next_step: (isLive && upcoming.find((each) => lastsPast(each, now))?.next) || null,
  };
}
