import { type Reading, read, saysNothing } from '../input/read/reading.ts';
import { unguardText } from '../input/spreadsheet-text.ts';
import { COLUMN_HEADINGS, type ColumnField } from './columns.ts';
import type { Target } from './headings.ts';
import { UNSAVED_FORMULA } from './sheet.ts';
import type { Column } from './table.ts';

export interface Problem {
  field: ColumnField;
  message: string;
}

export interface Cell {
  column: Column;
  text: string;
}

/** For each target, its columns in the order in which they are tried. */
export type ColumnsByTarget = ReadonlyMap<Target | null, readonly Column[]>;

// Exports write ="02139" to keep Excel from dropping the zero.
const TEXT_FORMULA = /^="(.*)"$/s;
const SPREADSHEET_ERROR = /^#(?:REF!|VALUE!|DIV\/0!|NAME\?|NUM!|NULL!|SPILL!|#{2,})$/;

// Data tools write the house number 15 as 15.0 once its column has a blank.
const WHOLE_NUMBER = /^(\d+)\.0$/;
const FULL_WIDTH = /^[\uff01-\uff5e\s]+$/;

function textOf(cell = ''): string {
  if (cell === '') return '';
  const text = unguardText(cell.replace(WHOLE_NUMBER, '$1')).trim().replace(TEXT_FORMULA, '$1');
  return text.normalize(FULL_WIDTH.test(text) ? 'NFKC' : 'NFC');
}

export const readText = (text: string): Reading<string> => read(text.replace(/\s+/g, ' '));

/** The cells of one row, and what has been found wrong with them so far. */
export class RowReading {
  readonly errors: Problem[] = [];
  /** What the user should know, but which keeps no row out. */
  readonly notes: string[] = [];
  /** The text behind each error, for the user to mend. */
  readonly typed: Partial<Record<ColumnField, string>> = {};
  readonly columns: ColumnsByTarget;
  readonly #cells: readonly string[];

  constructor(cells: readonly string[], columns: ColumnsByTarget) {
    this.#cells = cells;
    this.columns = columns;
  }

  cells(target: Target): Cell[] {
    return (this.columns.get(target) ?? [])
      .map((column) => ({ column, text: textOf(this.#cells[column.index]) }))
      .filter(({ text }) => text !== '' && !saysNothing(text));
  }

  text(target: Target): string {
    return this.cells(target)[0]?.text ?? '';
  }

  /** A field keeps its first error, since later ones only follow from it. */
  refuse(field: ColumnField, message: string, typed?: string): null {
    if (this.errors.some((error) => error.field === field)) return null;
    this.errors.push({ field, message });
    if (typed) this.typed[field] = typed.slice(0, 500);
    return null;
  }

  take<Value>(field: ColumnField, text: string, reading: Reading<Value>): Value | null {
    const label = COLUMN_HEADINGS[field];
    if (SPREADSHEET_ERROR.test(text))
      return this.refuse(field, `${label}: the cell holds the spreadsheet error ${text}`, text);
    if (text === UNSAVED_FORMULA)
      return this.refuse(
        field,
        `${label}: its formula has no saved result. Open the file in Excel and save it`,
        text,
      );
    return reading.ok ? reading.value : this.refuse(field, `${label}: ${reading.reason}`, text);
  }

  /** The value of the best column that has one. A column that says otherwise is pointed out. */
  value<Value>(field: ColumnField, reader: (text: string, column: Column) => Reading<Value>): Value | null {
    if (!this.columns.has(field)) return null;
    const readings = this.cells(field)
      .map(({ text, column }) => ({ text, column, reading: reader(text, column) }))
      .filter(({ reading }) => !reading.ok || reading.value !== null);
    const [first] = readings;
    if (!first) return null;
    const value = this.take(field, first.text, first.reading);
    const other = value !== null && readings.find(({ reading }) => reading.ok && reading.value !== value);
    if (!other) return value;
    const label = COLUMN_HEADINGS[field];
    const [ours, theirs] = [first, other].map(
      ({ column, text }) => `“${column.heading}” has ${text.slice(0, 50)}`,
    );
    if (other.column.rank === first.column.rank)
      return this.refuse(field, `${label}: two columns disagree. ${ours}, and ${theirs}`, first.text);
    this.notes.push(`${label}: ${ours}, which is used, but ${theirs}`);
    return value;
  }

  /** For what only fine-tunes a contract: text that cannot be read is left out, with a note. */
  hint<Value>(field: ColumnField, reader: (text: string) => Reading<Value>): Value | null {
    const text = this.text(field);
    if (!text) return null;
    const reading = reader(text);
    if (reading.ok) return reading.value;
    this.notes.push(`${COLUMN_HEADINGS[field]}: ${reading.reason}, so it is left out`);
    return null;
  }
}
