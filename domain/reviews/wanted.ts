import { addDays, type CalendarDate } from '../calendar/dates.ts';
import { checklistOf, openReviewsOf } from '../contracts/checklist/checklist.ts';
import { endedOn } from '../contracts/checklist/periods.ts';
import { type Contract, closingDateOf } from '../contracts/contract.ts';

const DAYS_AHEAD = 7;
/** After that, an old file's gaps are for the broker to chase, by asking for them. */
const DAYS_AFTER_THE_END = 30;

export const WANTED_STATES = ['returned', 'requested', 'missing'] as const;

/** A document that the team owes its brokerage. */
export interface WantedDocument {
  state: (typeof WANTED_STATES)[number];
  name: string;
  item_id: string | null;
  /** Of a returned document. */
  document_id: string | null;
  /** The broker, and what they wrote. Both are null for a document that is merely missing. */
  by: string | null;
  note: string | null;
  /** Only of a missing document. Without a step of its own, it is the closing date. */
  due_date: CalendarDate | null;
}

/** What a broker returned, then what they asked for, then what is missing, earliest first. */
export function wantedDocuments(contract: Contract): WantedDocument[] {
  const checklist = checklistOf(contract);
  const returned = openReviewsOf(checklist).flatMap(({ state, document, version, itemIds, decision }) => {
    if (state !== 'returned' || !decision) return [];
    const about = { name: version.name, item_id: itemIds[0] ?? null, document_id: document.id };
    return { state, ...about, by: decision.by, note: decision.note, due_date: null };
  });
  const lacking = checklist.items
    .filter(({ state }) => state === 'missing')
    .map(({ id, name, step, ruling }): WantedDocument => {
      const about = { name, item_id: id, document_id: null };
      return ruling
        ? { state: 'requested', ...about, by: ruling.by, note: ruling.reason, due_date: null }
        : {
            state: 'missing',
            ...about,
            by: null,
            note: null,
            due_date: step?.dueDate ?? closingDateOf(contract),
          };
    })
    .sort((one, other) => (one.due_date ?? '').localeCompare(other.due_date ?? ''));
  return [...returned, ...lacking];
}

/** The first day that Today shows a document. Null for one that a broker wants, which shows until it is dealt with. */
export const shownFrom = ({ due_date }: WantedDocument): CalendarDate | null =>
  due_date && addDays(due_date, -DAYS_AHEAD);

/** The last day that Today shows a contract's missing documents. Null while its deal is open. */
export function missingShownUntil(contract: Contract): CalendarDate | null {
  const ended = endedOn(contract);
  return ended && addDays(ended, DAYS_AFTER_THE_END);
}

export function isShownOn(today: CalendarDate, wanted: WantedDocument, until: CalendarDate | null): boolean {
  const from = shownFrom(wanted);
  return from === null || (from <= today && today <= (until ?? today));
}
