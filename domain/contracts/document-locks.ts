// A brokerage must keep what a broker signed off, and what a closed file holds.
import { type Contract, closingStepOf } from './contract.ts';
import type { Document } from './document.ts';

/** The documents, with every version so far locked for good. */
export const locked = (documents: readonly Document[]): Document[] =>
  documents.map((document) => ({ ...document, lockedVersions: document.versions.length }));

/** Whether only a broker can withdraw this version. */
export function isLocked(contract: Contract, { lockedVersions = 0 }: Document, number: number): boolean {
  if (!contract.filing) return false;
  const isClosed = contract.status === 'Closed' || closingStepOf(contract).status === 'Completed';
  return isClosed || number <= lockedVersions;
}
