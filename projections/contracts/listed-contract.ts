// A list's row is stored as two arrays of JSON: reading and parsing them costs half of what objects or columns would.
import { type CalendarDate, daysBetween, EARLIEST_DATE } from '#domain/calendar/dates.ts';
import type { WallClock } from '#domain/calendar/wall-clock.ts';
import { isAgentsOwn, isLeftOver } from '#domain/contracts/awaited.ts';
import {
  type Contract,
  type ContractStatus,
  closingDateOf,
  saleClosedOn,
} from '#domain/contracts/contract.ts';
import type { ReviewState } from '#domain/contracts/filing.ts';
import { END_OF_DAY, progressOf } from '#domain/contracts/progress.ts';
import type { StepRecord } from '#domain/contracts/record.ts';
import { reviewStateOf } from '#domain/contracts/review.ts';
import { isDone } from '#domain/contracts/step.ts';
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

/** A step, and for one that drops out of sight when it falls late, the minute at which it does. */
type NextStep = [step: number, title: string, due: CalendarDate, time: string | null, until?: number];

/**
 * `late` holds the minute from which each open step is late, and `next` the steps that can be the next one, in
 * order. What a list shows of both depends on the time of the query.
 */
export type StepSummary = [total: number, done: number, late: number[], next: NextStep[]];

/** Minutes on the property's wall clock, as a small number that sorts. */
export function minuteOf({ date, time }: WallClock): number {
  return daysBetween(EARLIEST_DATE, date) * 1440 + Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
}

export function coverOf(contract: Contract): Cover {
  const { id, agent, status, property, salePriceCents, acceptanceDate, cancellation, archive, filing } =
    contract;
  // biome-ignore format: in the lines of its type
  return [
    id, agent.email, status,
    property.address, property.apartment, property.city, property.state, property.zipcode, property.timeZone,
    dollarsOrNull(salePriceCents), acceptanceDate, closingDateOf(contract), saleClosedOn(contract), cancellation?.cancelledOn ?? null,
    archive !== null, filing?.fileNumber ?? null, filing && reviewStateOf(contract),
  ];
}

const lateFrom = ({ due_date, due_time }: StepRecord): number =>
  minuteOf({ date: due_date, time: due_time ?? END_OF_DAY });

const asNext = ({
  step,
  title,
  due_date,
  due_time,
}: StepRecord): [number, string, CalendarDate, string | null] => [step, title, due_date, due_time];

/** For the team. */
export function summarize(steps: readonly StepRecord[]): StepSummary {
  const { total, done, next } = progressOf(steps);
  return [total, done, steps.filter((step) => !isDone(step)).map(lateFrom), next ? [asNext(next)] : []];
}

/** For people outside the team, of the steps that they see. It holds what `isAwaitedOutside` needs at any time. */
export function summarizeShared(steps: readonly StepRecord[], contract: Contract): StepSummary {
  const { total, done } = progressOf(steps);
  const closing = { closing_date: closingDateOf(contract), closed_on: saleClosedOn(contract) };
  const open = steps
    .filter((step) => !isDone(step) && !isLeftOver(step, closing))
    .sort((one, other) => lateFrom(one) - lateFrom(other));
  const firstLasting = open.findIndex((step) => !isAgentsOwn(step));
  const next = (firstLasting < 0 ? open : open.slice(0, firstLasting + 1)).map(
    (step): NextStep => (isAgentsOwn(step) ? [...asNext(step), lateFrom(step)] : asNext(step)),
  );
  return [total, done, open.filter((step) => !isAgentsOwn(step)).map(lateFrom), next];
}

export function toListed(
  cover: Cover,
  [total, done, late, upcoming]: StepSummary,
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
  const next = upcoming.find(([, , , , until]) => until === undefined || until > now);
  // biome-ignore format: the same
  return {
    contract_id, agent_email, contract_status,
    address, apartment, city, state, zipcode, time_zone,
    sale_price, contract_acceptance_date, closing_date, closed_on, cancelled_on,
    archived, file_number, review_state,
    steps_done: done,
    steps_total: total,
    steps_overdue: isLive ? late.reduce((count, minute) => (minute <= now ? count + 1 : count), 0) : 0,
    next_step: isLive && next ? { step: next[0], title: next[1], due_date: next[2], due_time: next[3] } : null,
  };
}
