import type { CalendarDate } from '../calendar/dates.ts';
import { type Checklist, checklistOf } from '../contracts/checklist/checklist.ts';
import { endedOn } from '../contracts/checklist/periods.ts';
import type { Contract } from '../contracts/contract.ts';
import type { StepStatus } from '../contracts/step.ts';

export interface MissingDocument {
  step: number;
  step_id: string;
  title: string;
  status: StepStatus;
  due_date: CalendarDate;
}

/** The steps that ask for a document and have none: their part of the checklist, which flags them. */
export function missingDocuments(
  contract: Contract,
  { items }: Checklist = checklistOf(contract),
): MissingDocument[] {
  return items.flatMap(({ source, state, step }) => {
    if (source !== 'step' || state !== 'missing' || !step) return [];
    const { id, title, status, dueDate } = step;
    return { step: contract.steps.indexOf(step) + 1, step_id: id, title, status, due_date: dueDate };
  });
}

export interface LackingItem {
  /** Null for a returned document that no item asks for. */
  item_id: string | null;
  name: string;
  state: 'missing' | 'returned';
  due_date: CalendarDate | null;
  /** Its step is completed, the deal has ended, or a broker has asked for it. */
  is_due: boolean;
}

/** What a brokerage's file lacks. */
export interface Lack {
  missing: MissingDocument[];
  items: LackingItem[];
  no_documents: boolean;
}

/** Undefined if the file lacks nothing. */
export function lackOf(contract: Contract): Lack | undefined {
  const checklist = checklistOf(contract);
  const hasEnded = endedOn(contract) !== null;
  const items = checklist.items.flatMap(({ id, name, state, source, step, ruling }): LackingItem | [] => {
    if (state !== 'missing' && state !== 'returned') return [];
    const isPassed = step?.status === 'Completed' || (hasEnded && (source !== 'step' || !step));
    const is_due = isPassed || state === 'returned' || ruling !== undefined;
    return { item_id: id, name, state, due_date: step?.dueDate ?? null, is_due };
  });
  for (const { state, itemIds, version } of checklist.reviews)
    if (state === 'returned' && itemIds.length === 0)
      items.push({ item_id: null, name: version.name, state, due_date: null, is_due: true });
  // A past deal that was imported has its papers elsewhere, and a broker who waived every item wants none.
  const isExcused = checklist.isComplete || (contract.imported && hasEnded);
  const no_documents = checklist.reviews.length === 0 && (items.length > 0 || !isExcused);
  if (items.length === 0 && !no_documents) return undefined;
  return { missing: missingDocuments(contract, checklist), items, no_documents };
}
