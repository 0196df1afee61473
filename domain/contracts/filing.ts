import type { CalendarDate, Instant } from '../calendar/dates.ts';
import type { Side } from '../side.ts';
import type { Ruling, Verdict } from './checklist/events.ts';
import { NO_CHECKLIST, type OfficeChecklist } from './checklist/rule.ts';

export interface Review {
  by: string;
  at: Instant;
  note: string;
  /** The contract's version that the broker saw, and its terms. */
  version: number;
  terms: {
    amendments: number;
    address: string;
    side: Side;
    priceCents: number | null;
    acceptanceDate: CalendarDate;
    closingDate: CalendarDate;
  };
}

export const DECISIONS = ['approved', 'returned'] as const;

export interface DocumentDecision extends Verdict {
  decision: (typeof DECISIONS)[number];
  /** How many documents the contract had then. One added later, for the same item, answers a return. */
  documents: number;
}

export interface ItemRuling extends Ruling {
  kind: 'requested' | 'waived';
  itemId: string;
  name: string;
}

/** A contract's place in a brokerage. A release ends all of it, so the next brokerage reviews afresh. */
export interface Filing {
  brokerageId: string;
  /** As it was when the contract was filed. */
  brokerageName: string;
  /** Null briefly, between filing and numbering. */
  fileNumber: string | null;
  /** The latest. */
  review: Review | null;
  filedAt: Instant;
  /** The file's own copy, which stops following the brokerage's when the deal ends. */
  checklist: OfficeChecklist;
  /** Steps that required a document and no longer do. Their items stay, since only a broker may waive one. */
  formerSteps: { id: string; title: string }[];
  /** The latest request or waiver for each item. */
  rulings: ItemRuling[];
  /** Oldest first. */
  decisions: DocumentDecision[];
  hold: Ruling | null;
}

export function newFiling(
  brokerage: Pick<Filing, 'brokerageId' | 'brokerageName'>,
  filedAt: Instant,
): Filing {
  return {
    ...brokerage,
    fileNumber: null,
    review: null,
    filedAt,
    checklist: NO_CHECKLIST,
    formerSteps: [],
    rulings: [],
    decisions: [],
    hold: null,
  };
}

/** `outdated`: its terms or its documents have changed since the review, so it asks for a new one. */
export const REVIEW_STATES = ['none', 'outdated', 'current'] as const;
export type ReviewState = (typeof REVIEW_STATES)[number];

export const REVIEW_LABELS: Record<ReviewState, string> = {
  none: 'Not reviewed',
  outdated: 'Changed since review',
  current: 'Reviewed',
};
