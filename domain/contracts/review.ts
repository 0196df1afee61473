import { type Contract, closingDateOf } from './contract.ts';
import type { Review, ReviewState } from './filing.ts';

export function termsOf(contract: Contract): Review['terms'] {
  return {
    amendments: contract.amendments.length,
    priceCents: contract.salePriceCents,
    closingDate: closingDateOf(contract),
  };
}

/** Even a correction outdates a review: it must not cover figures or documents that the broker never saw. */
export function isAsSeen(contract: Contract, { version, terms }: Pick<Review, 'version' | 'terms'>): boolean {
  const now = termsOf(contract);
  return (
    contract.documentsVersion <= version &&
    now.amendments === terms.amendments &&
    now.priceCents === terms.priceCents &&
    now.closingDate === terms.closingDate
  );
}

export function reviewStateOf(contract: Contract): ReviewState {
  const review = contract.filing?.review;
  if (!review) return 'none';
  return isAsSeen(contract, review) ? 'current' : 'outdated';
}
