import { FIELD_LABELS } from '../contract/fields.ts';

/** Every field that a row of a spreadsheet can hold, with our own heading. Exports write these, and imports read them. */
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
