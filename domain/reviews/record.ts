import type { CalendarDate } from '../calendar/dates.ts';
import { type ChecklistItem, checklistOf, type ItemState } from '../contracts/checklist/checklist.ts';
import type { DocumentReview } from '../contracts/checklist/document-review.ts';
import type { Ruling } from '../contracts/checklist/events.ts';
import { endedOn, keepUntil } from '../contracts/checklist/periods.ts';
import type { Requirement } from '../contracts/checklist/requirements.ts';
import type { Contract } from '../contracts/contract.ts';
import type { ItemRuling } from '../contracts/filing.ts';
import { type ReviewRecord, toReviewRecord } from '../documents/record.ts';
import { checkDocument, conflictsIn, type ReadingOf } from './check/document-check.ts';

export interface ReviewedDocument extends ReviewRecord {
  document_id: string;
  version: number;
  name: string;
  /** A line for each way in which it is at odds with the file today, unless an amendment explains it. */
  conflicts: string[];
}

export interface ItemRecord {
  item_id: string;
  name: string;
  state: ItemState;
  source: Requirement['source'];
  step_id: string | null;
  due_date: CalendarDate | null;
  documents: ReviewedDocument[];
  ruling: (Ruling & Pick<ItemRuling, 'kind'>) | null;
}

export interface ChecklistRecord {
  Items: ItemRecord[];
  next: null;
  other_documents: ReviewedDocument[];
  complete: boolean;
  keep_years: number | null;
  keep_until: CalendarDate | null;
  hold: Ruling | null;
}

function toReviewedDocument(
  contract: Contract,
  review: DocumentReview,
  readingOf: ReadingOf,
): ReviewedDocument {
  const { document, version } = review;
  const conflicts = conflictsIn(checkDocument(contract, document, version, readingOf(version.sha256)));
  return {
    document_id: document.id,
    version: version.number,
    name: version.name,
    conflicts,
    ...toReviewRecord(review),
  };
}

function toItemRecord(
  { id, name, state, source, step, ruling }: ChecklistItem,
  documents: ReviewedDocument[],
): ItemRecord {
  return {
    item_id: id,
    name,
    state,
    source,
    step_id: step?.id ?? null,
    due_date: step?.dueDate ?? null,
    documents,
    ruling: ruling ? { kind: ruling.kind, by: ruling.by, at: ruling.at, reason: ruling.reason } : null,
  };
}

/** `keepYears` is null for a contract that no brokerage has on file. */
export function toChecklistRecord(
  contract: Contract,
  keepYears: number | null,
  readingOf: ReadingOf,
): ChecklistRecord {
  const described = (review: DocumentReview): ReviewedDocument =>
    toReviewedDocument(contract, review, readingOf);
  const { items, reviews, isComplete } = checklistOf(contract);
  return {
    Items: items.map((item) => toItemRecord(item, item.reviews.map(described))),
    next: null,
    other_documents: reviews.filter(({ itemIds }) => itemIds.length === 0).map(described),
    complete: isComplete,
    keep_years: keepYears,
    keep_until: keepYears === null ? null : keepUntil(endedOn(contract), keepYears),
    hold: contract.filing?.hold ?? null,
  };
}
