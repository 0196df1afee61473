import { formatAddress } from '../places/address.ts';
import { sameJson } from '../same-json.ts';
import { type Contract, closingDateOf } from './contract.ts';
import type { Review, ReviewState } from './filing.ts';

export function termsOf(contract: Contract): Review['terms'] {
  return {
    amendments: contract.amendments.length,
    address: formatAddress(contract.property),
    side: contract.side,
    priceCents: contract.salePriceCents,
    acceptanceDate: contract.acceptanceDate,
    closingDate: closingDateOf(contract),
  };
}

/** Even a correction outdates a review: it must not cover figures or documents that the broker never saw. */
export function isAsSeen(contract: Contract, { version, terms }: Pick<Review, 'version' | 'terms'>): boolean {
  return contract.documentsVersion <= version && sameJson(termsOf(contract), terms);
}

export function reviewStateOf(contract: Contract): ReviewState {
  const review = contract.filing?.review;
  if (!review) return 'none';
  return isAsSeen(contract, review) ? 'current' : 'outdated';
}
