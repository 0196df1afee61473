import type { DomainEvent } from '../../aggregate.ts';
import type { Instant } from '../../calendar/dates.ts';
import type { OfficeChecklist } from './rule.ts';

/** Who made a ruling, when, and why. */
export interface Ruling {
  by: string;
  at: Instant;
  reason: string;
}

/** A broker's decision on one version of a document. */
export interface Verdict {
  documentId: string;
  number: number;
  by: string;
  at: Instant;
  note: string;
  /** The checklist's items that the document stood for. The decision holds for no others. */
  itemIds: string[];
  /** Null if the document was not waiting, because this changes an earlier decision. */
  waitingSince: Instant | null;
}

export type ChecklistEvent =
  /** The file follows this version of its brokerage's checklist. */
  | DomainEvent<'ChecklistApplied', OfficeChecklist & { reason: string }>
  /** A broker excused this file from an item. */
  | DomainEvent<'ChecklistItemWaived', { itemId: string; name: string } & Ruling>
  /** A broker asked for a document on this file: one of its own, or an item that was missing or waived. */
  | DomainEvent<'DocumentRequested', { itemId: string; name: string } & Ruling>
  /** A broker accepted a version of a document. Only a broker can withdraw it now. */
  | DomainEvent<'DocumentApproved', Verdict>
  /** A broker sent a version of a document back to the team, with a note. */
  | DomainEvent<'DocumentReturned', Verdict>
  /** A broker put the file on hold, so that nothing leaves it. */
  | DomainEvent<'HoldPlaced', Ruling>
  /** A broker ended the hold. */
  | DomainEvent<'HoldLifted', { reason: string }>;

const TYPES: Record<ChecklistEvent['type'], true> = {
  ChecklistApplied: true,
  ChecklistItemWaived: true,
  DocumentRequested: true,
  DocumentApproved: true,
  DocumentReturned: true,
  HoldPlaced: true,
  HoldLifted: true,
};

export function isChecklistEvent(event: { type: string }): event is ChecklistEvent {
  return Object.hasOwn(TYPES, event.type);
}
