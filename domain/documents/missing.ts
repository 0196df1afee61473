import type { CalendarDate } from '../calendar/dates.ts';
import type { Contract } from '../contracts/contract.ts';
import { currentVersionOf } from '../contracts/document.ts';
import type { StepStatus } from '../contracts/step.ts';

export interface MissingDocument {
  step: number;
  step_id: string;
  title: string;
  status: StepStatus;
  due_date: CalendarDate;
}

/** The steps that lack a required document. For a cancelled deal, only completed steps count. */
export function missingDocuments(contract: Contract): MissingDocument[] {
  const documented = new Set(contract.documents.filter(currentVersionOf).map(({ stepId }) => stepId));
  return contract.steps.flatMap(({ id, title, status, dueDate, document }, index) => {
    const isOwed = contract.status === 'Cancelled' ? status === 'Completed' : status !== 'Not required';
    if (document !== 'required' || !isOwed || documented.has(id)) return [];
    return { step: index + 1, step_id: id, title, status, due_date: dueDate };
  });
}
