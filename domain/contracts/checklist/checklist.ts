import type { Contract } from '../contract.ts';
import type { ItemRuling } from '../filing.ts';
import { type DocumentReview, reviewsOf } from './document-review.ts';
import { type Requirement, requirementsOf } from './requirements.ts';

export const ITEM_STATES = ['missing', 'submitted', 'returned', 'approved', 'waived'] as const;
export type ItemState = (typeof ITEM_STATES)[number];

export const ITEM_STATE_LABELS: Record<ItemState, string> = {
  missing: 'Missing',
  submitted: 'In review',
  returned: 'Returned',
  approved: 'Approved',
  waived: 'Waived',
};

export interface ChecklistItem extends Requirement {
  state: ItemState;
  reviews: DocumentReview[];
  ruling: ItemRuling | undefined;
}

export interface Checklist {
  items: ChecklistItem[];
  /** Of every document, be it for an item or not. */
  reviews: DocumentReview[];
  /** Every item is approved or waived, and no document stands returned. With no items, its documents must be approved. */
  isComplete: boolean;
}

/** An item is only as far along as the least advanced of its documents. */
const WORST_FIRST = ['returned', 'submitted', 'approved'] as const;

export const isSettled = ({ state }: Pick<ChecklistItem, 'state'>): boolean =>
  state === 'approved' || state === 'waived';

/** A cancelled deal owes nothing for a step that it never reached. */
function isOwed({ state, step, ruling }: ChecklistItem, { status }: Contract): boolean {
  const isUnreached = status === 'Cancelled' && step !== undefined && step.status !== 'Completed';
  return !isUnreached || state !== 'missing' || ruling !== undefined;
}

/** The one account of what a file needs and has. Pages, the queue, mail and reports all use it. */
export function checklistOf(contract: Contract): Checklist {
  const requirements = requirementsOf(contract);
  const reviews = reviewsOf(contract, requirements);
  const items = requirements
    .map((requirement): ChecklistItem => {
      const own = reviews.filter(({ itemIds }) => itemIds.includes(requirement.id));
      const ruling = contract.filing?.rulings.find(({ itemId }) => itemId === requirement.id);
      const reached = WORST_FIRST.find((state) => own.some((review) => review.state === state)) ?? 'missing';
      return { ...requirement, state: ruling?.kind === 'waived' ? 'waived' : reached, reviews: own, ruling };
    })
    .filter((item) => isOwed(item, contract));
  const open = openReviewsOf({ items, reviews });
  const isComplete =
    items.length > 0
      ? items.every(isSettled) && !open.some(({ state }) => state === 'returned')
      : reviews.length > 0 && open.length === 0;
  return { items, reviews, isComplete };
}

/** The documents that a broker or the team has yet to deal with. A waiver of its item ends a return. */
export function openReviewsOf({ items, reviews }: Omit<Checklist, 'isComplete'>): DocumentReview[] {
  const isWaived = (id: string): boolean => items.some((item) => item.id === id && item.state === 'waived');
  return reviews.filter(
    ({ state, itemIds }) =>
      state === 'submitted' || (state === 'returned' && !(itemIds.length > 0 && itemIds.every(isWaived))),
  );
}
