import type { CalendarDate, Instant } from '../calendar/dates.ts';
import { todayAt } from '../calendar/wall-clock.ts';
import { checklistOf } from '../contracts/checklist/checklist.ts';
import { reviewDueOn } from '../contracts/checklist/periods.ts';
import type { Contract } from '../contracts/contract.ts';
import type { Address } from '../places/address.ts';
import type { TimeZone } from '../places/time-zones.ts';
import { checkDocument, type DocumentCheck, type ReadingOf } from './check/document-check.ts';

export interface QueuedDocument extends Address {
  contract_id: string;
  file_number: string | null;
  time_zone: TimeZone;
  agent_email: string;
  document_id: string;
  version: number;
  name: string;
  media_type: string;
  size: number;
  uploaded_by: string;
  items: { item_id: string; name: string }[];
  waiting_since: Instant;
  due_on: CalendarDate;
  overdue: boolean;
  returned: { by: string; at: Instant; note: string } | null;
  check: DocumentCheck;
}

export interface ReviewClock {
  now: Instant;
  reviewDays: number;
}

export function isLate(waitingSince: Instant, timeZone: TimeZone, { now, reviewDays }: ReviewClock): boolean {
  return reviewDueOn(waitingSince, timeZone, reviewDays) < todayAt(now, timeZone);
}

/** Undefined if the document no longer waits. */
export function toQueuedDocument(
  contract: Contract,
  documentId: string,
  clock: ReviewClock,
  readingOf: ReadingOf,
): QueuedDocument | undefined {
  const { items, reviews } = checklistOf(contract);
  const review = reviews.find(({ document }) => document.id === documentId);
  if (!review?.waitingSince || !contract.filing || contract.archive) return undefined;
  const { document, version, itemIds, waitingSince } = review;
  const { timeZone, ...address } = contract.property;
  const last = contract.filing.decisions.findLast(
    (each) => each.documentId === documentId || each.itemIds.some((id) => itemIds.includes(id)),
  );
  return {
    contract_id: contract.id,
    file_number: contract.filing.fileNumber,
    ...address,
    time_zone: timeZone,
    agent_email: contract.agent.email,
    document_id: documentId,
    version: version.number,
    name: version.name,
    media_type: version.mediaType,
    size: version.size,
    uploaded_by: version.by,
    items: items.filter(({ id }) => itemIds.includes(id)).map(({ id, name }) => ({ item_id: id, name })),
    waiting_since: waitingSince,
    due_on: reviewDueOn(waitingSince, timeZone, clock.reviewDays),
    overdue: isLate(waitingSince, timeZone, clock),
    returned:
      last?.decision === 'returned' && last.at <= waitingSince
        ? { by: last.by, at: last.at, note: last.note }
        : null,
    check: checkDocument(contract, document, version, readingOf(version.sha256)),
  };
}
