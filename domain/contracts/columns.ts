import { FIELD_LABELS } from './fields.ts';
import type { ContractRecord } from './record.ts';
import { takesTerms } from './schedule/terms.ts';
import { isDone } from './step.ts';

/** A contract's fields in a spreadsheet, with our own heading. Exports write these, and imports read them. */
export const COLUMN_HEADINGS = {
  ...FIELD_LABELS,
  financing: 'Financing',
  hoa: 'HOA',
  contract_status: 'Status',
  closed_on: 'Closed on',
  cancelled_on: 'Cancelled on',
  cancellation_reason: 'Cancellation reason',
  earnest_money_outcome: 'Earnest money outcome',
};

export type ColumnField = keyof typeof COLUMN_HEADINGS;

export const COLUMN_FIELDS = Object.keys(COLUMN_HEADINGS) as ColumnField[];

/** For an exported list: the open steps whose dates a plan might not count again. */
export function otherDeadlinesOf({ steps, cancellation }: ContractRecord): string | null {
  const open = steps.filter(
    (step) =>
      !cancellation &&
      !isDone(step) &&
      takesTerms(step) &&
      (step.kind === 'deadline' || step.date_cause !== 'plan'),
  );
  const entries = open.map(({ title, due_date, due_time }) =>
    `${title}: ${due_date} ${due_time ?? ''}`.trim(),
  );
  return entries.join('; ') || null;
}

export const OTHER_DEADLINES = 'Other deadlines';
