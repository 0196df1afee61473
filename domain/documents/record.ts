import type { Instant } from '../calendar/dates.ts';
import {
  type DocumentReview,
  type DocumentState,
  reviewsOf,
} from '../contracts/checklist/document-review.ts';
import type { Contract } from '../contracts/contract.ts';
import {
  currentVersionOf,
  type Document,
  type DocumentVersion,
  nameOfDocument,
  type Withdrawal,
} from '../contracts/document.ts';
import { isLocked } from '../contracts/document-locks.ts';
import { audiencesOf, may, type Relation } from '../contracts/rights.ts';
import { type Refused, refuse } from '../decision.ts';
import type { Audience } from '../plans/plan.ts';

export interface VersionRecord {
  version: number;
  name: string;
  media_type: string;
  size: number;
  sha256: string;
  uploaded_at: Instant;
  /** In a view of the past: the version has been withdrawn since. */
  withdrawn_since?: true;
  /** These three are absent for those who may not read the history. */
  uploaded_by?: string;
  withdrawal?: Withdrawal | null;
  /** Only a broker can withdraw it. */
  locked?: boolean;
}

export interface ReviewRecord {
  state: DocumentState;
  /** Of the broker's decision. All null while the document waits for one. */
  by: string | null;
  at: Instant | null;
  note: string | null;
}

export interface DocumentRecord {
  document_id: string;
  name: string;
  audience: Audience;
  /** Null too where the step is hidden from this viewer, or was removed. */
  step_id: string | null;
  amendment_id: string | null;
  /** These two are absent for those who may not read the history. */
  item_id?: string | null;
  /** Null without a brokerage, or a current version. */
  review?: ReviewRecord | null;
  /** Null once every version is withdrawn. */
  current: VersionRecord | null;
  /** Oldest first. Outside the team, only the current one. */
  versions: VersionRecord[];
}

export const NO_SUCH_DOCUMENT = refuse('not-found', 'There is no such document');

/** The one filter behind lists, downloads and links. */
function versionsSeenBy(relation: Relation, contract: Contract, document: Document): DocumentVersion[] {
  if (may(relation, 'internal')) return document.versions;
  const current = currentVersionOf(document);
  const isShared = audiencesOf(relation, contract.side).includes(document.audience);
  return current && !contract.archive && isShared ? [current] : [];
}

function toVersionRecord(version: DocumentVersion, relation: Relation, locked: boolean): VersionRecord {
  const { number, name, mediaType, size, sha256, by, at, withdrawal } = version;
  return {
    version: number,
    name,
    media_type: mediaType,
    size,
    sha256,
    uploaded_at: at,
    ...(may(relation, 'internal') && { uploaded_by: by, withdrawal, locked }),
  };
}

export function toReviewRecord({ state, decision }: DocumentReview): ReviewRecord {
  return { state, by: decision?.by ?? null, at: decision?.at ?? null, note: decision?.note ?? null };
}

/** In the order in which they were added. */
export function documentsSeenBy(contract: Contract, relation: Relation): DocumentRecord[] {
  const isInside = may(relation, 'internal');
  const reviews = isInside && contract.filing ? reviewsOf(contract) : [];
  return contract.documents.flatMap((document) => {
    const versions = versionsSeenBy(relation, contract, document).map((each) =>
      toVersionRecord(each, relation, isLocked(contract, document, each.number)),
    );
    if (versions.length === 0) return [];
    const step = contract.steps.find(({ id }) => id === document.stepId);
    const review = reviews.find((each) => each.document === document);
    return {
      document_id: document.id,
      name: nameOfDocument(document),
      audience: document.audience,
      step_id: step && audiencesOf(relation, contract.side).includes(step.audience) ? step.id : null,
      amendment_id: document.amendmentId,
      ...(isInside && { item_id: document.itemId ?? null, review: review ? toReviewRecord(review) : null }),
      current: versions.findLast(({ withdrawal }) => !withdrawal) ?? null,
      versions,
    };
  });
}

export function documentsAsTheyStood(then: Contract, now: Contract, relation: Relation): DocumentRecord[] {
  return documentsSeenBy(then, relation).map((document) => {
    const today = now.documents.find(({ id }) => id === document.document_id)?.versions ?? [];
    const marked = (record: VersionRecord): VersionRecord =>
      !record.withdrawal && today.some(({ number, withdrawal }) => number === record.version && withdrawal)
        ? { ...record, withdrawn_since: true }
        : record;
    return {
      ...document,
      current: document.current && marked(document.current),
      versions: document.versions.map(marked),
    };
  });
}

/** A version whose content this viewer may have: the current one, unless `number` is given. */
export function findVersion(
  contract: Contract,
  relation: Relation,
  documentId: string,
  number?: number,
): { ok: true; version: DocumentVersion } | Refused {
  const document = contract.documents.find(({ id }) => id === documentId);
  const seen = (document ? versionsSeenBy(relation, contract, document) : []).filter(
    (each) => each.number === (number ?? each.number),
  );
  if (seen.length === 0) return NO_SUCH_DOCUMENT;
  const version = seen.findLast(({ withdrawal }) => !withdrawal);
  return version ? { ok: true, version } : refuse('not-found', 'This document was withdrawn');
}
