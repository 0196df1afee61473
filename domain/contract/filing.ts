import type { Instant } from '../calendar/dates.ts';

/** A contract's place in a brokerage. */
export interface Filing {
  brokerageId: string;
  /** As it was when the contract was filed. */
  brokerageName: string;
  /** Null for the moment between filing and numbering. */
  fileNumber: string | null;
  /** The latest, with how many amendments the contract had then. */
  review: { by: string; at: Instant; note: string; amendments: number } | null;
}

/** `outdated`: the contract has been amended since its review, and asks for a new one. */
export const REVIEW_STATES = ['none', 'outdated', 'current'] as const;
export type ReviewState = (typeof REVIEW_STATES)[number];

export const REVIEW_LABELS: Record<ReviewState, string> = {
  none: 'Not reviewed',
  outdated: 'Amended since review',
  current: 'Reviewed',
};

export function reviewStateOf({ review }: Filing, amendments: readonly unknown[]): ReviewState {
  if (!review) return 'none';
  return review.amendments < amendments.length ? 'outdated' : 'current';
}
