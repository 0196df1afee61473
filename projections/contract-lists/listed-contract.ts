// A list's row is stored as two arrays of JSON: reading and parsing them costs half of what objects or columns would.
import { type CalendarDate, daysBetween, EARLIEST_DATE } from '#domain/calendar/dates.ts';
import type { WallClock } from '#domain/calendar/wall-clock.ts';
import { type Contract, type ContractStatus, closingDateOf } from '#domain/contract/contract.ts';
import type { ReviewState } from '#domain/contract/filing.ts';
import { END_OF_DAY, progressOf } from '#domain/contract/progress.ts';
import type { StepRecord } from '#domain/contract/record.ts';
import { reviewStateOf } from '#domain/contract/review.ts';
import { isDone } from '#domain/contract/step.ts';
import { dollarsOrNull } from '#domain/money.ts';
import type { Address } from '#domain/places/address.ts';
import type { TimeZone } from '#domain/places/time-zones.ts';
import type { Searched } from './search-text.ts';

export interface ListedContract extends Address {
  contract_id: string;
  agent_email: string;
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
  /** Only in a search. */
  matched?: Searched[];
}

// biome-ignore format: a list of columns
export type Cover = [
  id: string, agent: string, status: ContractStatus,
  address: string, apartment: string | null, city: string, state: Address['state'], zipcode: string, zone: TimeZone,
  price: number | null, accepted: CalendarDate, closing: CalendarDate, closed: CalendarDate | null, cancelled: CalendarDate | null,
  archived: boolean, fileNumber: string | null, review: ReviewState | null,
];

/** `open` holds the minute from which each open step is late. Which are overdue depends on the time of the query. */
export type StepSummary = [
  total: number,
  open: number[],
  next: [number, string, CalendarDate, string | null] | null,
];

/** Minutes on the property's wall clock, as a small number that sorts. */
export function minuteOf({ date, time }: WallClock): number {
  return daysBetween(EARLIEST_DATE, date) * 1440 + Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
}

export function coverOf(contract: Contract): Cover {
  const {
    id,
    agent,
    status,
    property,
    salePriceCents,
    acceptanceDate,
    closedOn,
    cancellation,
    archive,
    filing,
  } = contract;
  // biome-ignore format: in the lines of its type
  return [
    id, agent.email, status,
    property.address, property.apartment, property.city, property.state, property.zipcode, property.timeZone,
    dollarsOrNull(salePriceCents), acceptanceDate, closingDateOf(contract), closedOn, cancellation?.cancelledOn ?? null,
    archive !== null, filing?.fileNumber ?? null, filing && reviewStateOf(contract),
  ];
}

export function summarize(steps: readonly StepRecord[]): StepSummary {
  const { total, next } = progressOf(steps);
  const open = steps
    .filter((step) => !isDone(step))
    .map(({ due_date, due_time }) => minuteOf({ date: due_date, time: due_time ?? END_OF_DAY }));
  return [total, open, next ? [next.step, next.title, next.due_date, next.due_time] : null];
}

export function toListed(
  cover: Cover,
  [total, open, next]: StepSummary,
  minuteIn: (zone: TimeZone) => number,
): ListedContract {
  // biome-ignore format: in the lines of its type
  const [
    contract_id, agent_email, contract_status,
    address, apartment, city, state, zipcode, time_zone,
    sale_price, contract_acceptance_date, closing_date, closed_on, cancelled_on,
    archived, file_number, review_state,
  ] = cover;
  const isLive = contract_status === 'Pending' && !archived;
  const now = minuteIn(time_zone);
  // biome-ignore format: the same
  return {
    contract_id, agent_email, contract_status,
    address, apartment, city, state, zipcode, time_zone,
    sale_price, contract_acceptance_date, closing_date, closed_on, cancelled_on,
    archived, file_number, review_state,
    steps_done: total - open.length,
    steps_total: total,
    steps_overdue: isLive ? open.reduce((count, minute) => (minute <= now ? count + 1 : count), 0) : 0,
    next_step: isLive && next ? { step: next[0], title: next[1], due_date: next[2], due_time: next[3] } : null,
  };
}
