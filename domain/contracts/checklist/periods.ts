import { addDays, type CalendarDate, type Instant, isCalendarDate } from '../../calendar/dates.ts';
import { todayAt } from '../../calendar/wall-clock.ts';
import { count, isClosed } from '../../plans/deadlines/count.ts';
import { RULES } from '../../plans/deadlines/rules.ts';
import { type Contract, closingDateOf, saleClosedOn } from '../contract.ts';

/** A brokerage's own periods. */
export interface OfficePolicy {
  /** The business days that a document should wait for a broker, at most. */
  reviewDays: number;
  /** How long a file is kept after its deal ends. */
  keepYears: number;
}

export const USUAL_POLICY: OfficePolicy = { reviewDays: 3, keepYears: 7 };

export const reviewDueAfter = (waitingOn: CalendarDate, reviewDays: number): CalendarDate =>
  count(RULES.business, waitingOn, reviewDays).date;

/** The shortest review period within which a decision on that day is timely. */
export function businessDaysWaited(waitingOn: CalendarDate, decidedOn: CalendarDate): number {
  let days = 0;
  for (let day = waitingOn; day < decidedOn; day = addDays(day, 1))
    if (day === waitingOn || !isClosed(RULES.business, day)) days++;
  return days;
}

/** The last day for a timely review, at the property. */
export function reviewDueOn(waitingSince: Instant, timeZone: string, reviewDays: number): CalendarDate {
  return reviewDueAfter(todayAt(waitingSince, timeZone), reviewDays);
}

/** The day that the deal closed or was cancelled. For a cancellation without a day, the latest that it can be. */
export function endedOn(contract: Contract): CalendarDate | null {
  const { cancellation, cancelledAt, property } = contract;
  if (!cancellation) return saleClosedOn(contract);
  return (
    cancellation.cancelledOn ??
    (cancelledAt ? todayAt(cancelledAt, property.timeZone) : closingDateOf(contract))
  );
}

/** The anniversary of the day that a deal ended. That of February 29 can be March 1, but never a day early. */
export function keepUntil(ended: CalendarDate | null, keepYears: number): CalendarDate | null {
  if (!ended) return null;
  const year = Number(ended.slice(0, 4)) + keepYears;
  const sameDay = `${year}${ended.slice(4)}`;
  return isCalendarDate(sameDay) ? sameDay : `${year}-03-01`;
}
