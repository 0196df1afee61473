import type { Instant } from '../../calendar/dates.ts';
import type { Contract } from '../contract.ts';
import { currentVersionOf, type Document, type DocumentVersion } from '../document.ts';
import type { DocumentDecision } from '../filing.ts';
import { type Requirement, requirementsOf, standsFor } from './requirements.ts';

/** `replaced`: it was returned, and another document has since been added for the same item. */
export const DOCUMENT_STATES = ['submitted', 'approved', 'returned', 'replaced'] as const;
export type DocumentState = (typeof DOCUMENT_STATES)[number];

/** Where a document's current version stands with the brokers. */
export interface DocumentReview {
  document: Document;
  version: DocumentVersion;
  state: DocumentState;
  itemIds: string[];
  /** The decision that gave it its state. */
  decision: DocumentDecision | undefined;
  /** Null unless it waits for a broker. */
  waitingSince: Instant | null;
}

const later = (one: Instant, other: Instant = one): Instant => (other > one ? other : one);

/** The review of each document that has a current version. Without a brokerage, all are just submitted. */
export function reviewsOf(
  contract: Contract,
  requirements: readonly Requirement[] = requirementsOf(contract),
): DocumentReview[] {
  const { documents, filing } = contract;
  return documents.flatMap((document): DocumentReview | [] => {
    const version = currentVersionOf(document);
    if (!version) return [];
    const itemIds = requirements.map(({ id }) => id).filter((id) => standsFor(document, id));
    const review = { document, version, itemIds };
    const last = filing?.decisions.findLast(
      ({ documentId, number }) => documentId === document.id && number === version.number,
    );
    // Moving a document to another item must not carry its approval there.
    if (!last || itemIds.some((id) => !last.itemIds.includes(id))) {
      const since = last ? later(last.at, document.movedAt) : later(version.at, filing?.filedAt);
      return { ...review, state: 'submitted', decision: undefined, waitingSince: filing && since };
    }
    const isReplaced =
      last.decision === 'returned' &&
      documents
        .slice(last.documents)
        .some((other) => currentVersionOf(other) && itemIds.some((id) => standsFor(other, id)));
    return { ...review, state: isReplaced ? 'replaced' : last.decision, decision: last, waitingSince: null };
  });
}
