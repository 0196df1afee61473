import type { Contract } from '../contract.ts';
import type { Filing } from '../filing.ts';
import { checklistOf, isSettled, openReviewsOf } from './checklist.ts';

/** Whether the contract is a closed or cancelled file, and no broker waits for a document that they asked for or returned. */
export function isAtRest(contract: Contract): contract is Contract & { filing: Filing } {
  if (!contract.filing || contract.status === 'Pending') return false;
  const checklist = checklistOf(contract);
  return (
    !checklist.items.some((item) => item.ruling?.kind === 'requested' && !isSettled(item)) &&
    !openReviewsOf(checklist).some(({ state }) => state === 'returned')
  );
}
