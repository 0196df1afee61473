import type { CalendarDate, Instant } from '../calendar/dates.ts';

export interface Review {
  by: string;
  at: Instant;
  note: string;
  /** The contract's version that the broker saw, and its terms. */
  version: number;
  terms: { amendments: number; priceCents: number | null; closingDate: CalendarDate };
}

/** A contract's place in a brokerage. */
export interface Filing {
  brokerageId: string;
  /** As it was when the contract was filed. */
  brokerageName: string;
  /** Null briefly, between filing and numbering. */
  fileNumber: string | null;
  /** The latest. */
  review: Review | null;
}

/** `outdated`: its terms or its documents have changed since the review, so it asks for a new one. */
export const REVIEW_STATES = ['none', 'outdated', 'current'] as const;
export type ReviewState = (typeof REVIEW_STATES)[number];

export const REVIEW_LABELS: Record<ReviewState, string> = {
  none: 'Not reviewed',
  outdated: 'Changed since review',
  current: 'Reviewed',
};
