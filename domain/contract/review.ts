import { type Contract, closingDateOf } from './contract.ts';
import type { Review, ReviewState } from './filing.ts';

export function termsOf(contract: Contract): Review['terms'] {
  return {
    amendments: contract.amendments.length,
    priceCents: contract.salePriceCents,
    closingDate: closingDateOf(contract),
  };
}

/** A corrected price or closing date counts too: a sign-off must not stand beside figures that the broker never saw. */
export function hasTerms(contract: Contract, terms: Review['terms']): boolean {
  const now = termsOf(contract);
  return (
    now.amendments === terms.amendments &&
    now.priceCents === terms.priceCents &&
    now.closingDate === terms.closingDate
  );
}

export function reviewStateOf(contract: Contract): ReviewState {
  const review = contract.filing?.review;
  if (!review) return 'none';
  return hasTerms(contract, review.terms) ? 'current' : 'outdated';
}
