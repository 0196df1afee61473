import { FIELD_LABELS } from '../contracts/fields.ts';
import { DEADLINE_HEADINGS } from './deadlines.ts';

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

/** Every field that an imported row can hold. */
export const ROW_HEADINGS = {
  ...COLUMN_HEADINGS,
  ...DEADLINE_HEADINGS,
  other_deadlines: 'Other deadlines',
  possible_deadlines: 'Possible deadlines',
  internal_note: 'Internal note',
  deleted: 'Deleted',
};

export type RowField = keyof typeof ROW_HEADINGS;

export const ROW_FIELDS = Object.keys(ROW_HEADINGS) as RowField[];
