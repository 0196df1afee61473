import { type CalendarDate, type Instant, isCalendarDate } from '../../calendar/dates.ts';
import { todayAt } from '../../calendar/wall-clock.ts';
import { deadline } from '../../plans/deadlines/deadline.ts';
import { type Contract, closingDateOf, saleClosedOn } from '../contract.ts';

/** A brokerage's own periods. */
export interface OfficePolicy {
  /** The business days that a document should wait for a broker, at most. */
  reviewDays: number;
  /** How long a file is kept after its deal ends. */
  keepYears: number;
}

export const USUAL_POLICY: OfficePolicy = { reviewDays: 3, keepYears: 7 };

/** The last day for a timely review, at the property. */
export function reviewDueOn(waitingSince: Instant, timeZone: string, reviewDays: number): CalendarDate {
  return deadline('business', todayAt(waitingSince, timeZone), reviewDays).date;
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
