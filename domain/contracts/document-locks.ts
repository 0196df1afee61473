// A brokerage must keep what a broker approved or signed off, and what a closed or held file holds.
import { type Contract, closingStepOf } from './contract.ts';
import type { Document } from './document.ts';

/** The documents, with every version so far locked for good. */
export const locked = (documents: readonly Document[]): Document[] =>
  documents.map((document) => ({ ...document, lockedVersions: document.versions.length }));

/** Whether only a broker can withdraw this version. */
export function isLocked(contract: Contract, { id, lockedVersions = 0 }: Document, number: number): boolean {
  const { filing, status } = contract;
  if (!filing) return false;
  const isClosed = status === 'Closed' || closingStepOf(contract).status === 'Completed';
  const wasApproved = filing.decisions.some(
    (each) => each.decision === 'approved' && each.documentId === id && each.number === number,
  );
  return isClosed || filing.hold !== null || wasApproved || number <= lockedVersions;
}
