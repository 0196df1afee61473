import type { CalendarDate } from '../calendar/dates.ts';
import { type Checklist, checklistOf } from '../contracts/checklist/checklist.ts';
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
