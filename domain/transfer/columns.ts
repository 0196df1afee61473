import { COLUMN_HEADINGS, OTHER_DEADLINES } from '../contracts/columns.ts';
import { DEADLINE_HEADINGS } from './deadlines.ts';

export const ROW_HEADINGS = {
  ...COLUMN_HEADINGS,
  ...DEADLINE_HEADINGS,
  other_deadlines: OTHER_DEADLINES,
  possible_deadlines: 'Possible deadlines',
  internal_note: 'Internal note',
  deleted: 'Deleted',
};

export type RowField = keyof typeof ROW_HEADINGS;

export const ROW_FIELDS = Object.keys(ROW_HEADINGS) as RowField[];
