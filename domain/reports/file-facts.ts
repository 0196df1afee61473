import type { CalendarDate, Instant } from '../calendar/dates.ts';
import { todayAt } from '../calendar/wall-clock.ts';
import { checklistOf, isSettled } from '../contracts/checklist/checklist.ts';
import { businessDaysWaited, endedOn } from '../contracts/checklist/periods.ts';
import type { Contract } from '../contracts/contract.ts';
import type { DocumentDecision } from '../contracts/filing.ts';

/** Where a contract stands with its brokerage. */
export interface FileFacts {
  /** The checklist's items that are neither approved nor waived. Null without a brokerage. */
  open_items: number | null;
  is_complete: boolean;
  /** It has no item and no document, so its checklist says nothing about it. */
  is_empty: boolean;
  /** The day at the property since which its oldest waiting document has waited. */
  waiting_on: CalendarDate | null;
  /** The day from which its years of keeping are counted. */
  ended_on: CalendarDate | null;
  on_hold: boolean;
}

const UNFILED: FileFacts = {
  open_items: null,
  is_complete: false,
  is_empty: false,
  waiting_on: null,
  ended_on: null,
  on_hold: false,
};

export function fileFactsOf(contract: Contract): FileFacts {
  if (!contract.filing) return UNFILED;
  const { items, reviews, isComplete } = checklistOf(contract);
  const [oldest] = reviews.flatMap(({ waitingSince }) => waitingSince ?? []).sort();
  return {
    open_items: items.filter((item) => !isSettled(item)).length,
    is_complete: isComplete,
    is_empty: items.length + reviews.length === 0,
    waiting_on: oldest ? todayAt(oldest, contract.property.timeZone) : null,
    ended_on: endedOn(contract),
    on_hold: contract.filing.hold !== null,
  };
}

export interface ReviewOutcome {
  decision: DocumentDecision['decision'];
  decided_at: Instant;
  /** The day at the property. */
  decided_on: CalendarDate;
  business_days: number;
}

/** A change of mind has no outcome, since the document was not waiting for it. */
export function reviewOutcomeOf(
  made: DocumentDecision | undefined,
  timeZone: string,
): ReviewOutcome | undefined {
  if (!made?.waitingSince) return undefined;
  const decided_on = todayAt(made.at, timeZone);
  const business_days = businessDaysWaited(todayAt(made.waitingSince, timeZone), decided_on);
  return { decision: made.decision, decided_at: made.at, decided_on, business_days };
}
