import { type Reading, read, saysNothing } from '../input/read/reading.ts';
import { unguardText } from '../input/spreadsheet-text.ts';
import { ROW_HEADINGS, type RowField } from './columns.ts';
import type { Target } from './headings.ts';
import { UNSAVED_FORMULA } from './sheet.ts';
import type { Column } from './table.ts';

interface Problem {
  field: RowField;
  message: string;
}

export interface Cell {
  column: Column;
  text: string;
}

/** For each target, its columns in the order in which they are tried. */
type ColumnsByTarget = ReadonlyMap<Target | null, readonly Column[]>;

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

export type CellParser<Value> = (text: string, column: Column) => Reading<Value>;

function unlessBroken<Value>(text: string, reading: Reading<Value>): Reading<Value> {
  if (SPREADSHEET_ERROR.test(text))
    return { ok: false, reason: `the cell holds the spreadsheet error ${text}` };
  return text === UNSAVED_FORMULA
    ? { ok: false, reason: 'its formula has no saved result. Open the file in Excel and save it' }
    : reading;
}

export const readText = (text: string): Reading<string> => read(text.replace(/\s+/g, ' '));

/** The cells of one row, and what has been found wrong with them so far. */
export class RowReading {
  readonly errors: Problem[] = [];
  /** Warnings for the user, which do not refuse the row. */
  readonly notes: string[] = [];
  /** The text behind each error, for the user to fix. */
  readonly typed: Partial<Record<RowField, string>> = {};
  /** What no field could take, for the contract's internal note. */
  readonly leftOut: string[] = [];
  readonly columns: ColumnsByTarget;
  readonly #cells: readonly string[];

  constructor(cells: readonly string[], columns: ColumnsByTarget) {
    this.#cells = cells;
    this.columns = columns;
  }

  cells(target: Target): Cell[] {
    return this.#filled(this.columns.get(target));
  }

  unmatchedCells(isWanted: (column: Column) => boolean | undefined): Cell[] {
    return this.#filled(this.columns.get(null)?.filter(isWanted));
  }

  #filled(columns: readonly Column[] = []): Cell[] {
    return columns
      .map((column) => ({ column, text: textOf(this.#cells[column.index]) }))
      .filter(({ text }) => text !== '' && !saysNothing(text));
  }

  text(target: Target): string {
    return this.cells(target)[0]?.text ?? '';
  }

  /** A field keeps its first error, since later ones only follow from it. */
  refuse(field: RowField, message: string, typed?: string): null {
    if (this.errors.some((error) => error.field === field)) return null;
    this.errors.push({ field, message });
    if (typed) this.typed[field] = typed.slice(0, 500);
    return null;
  }

  /** For a bad optional value: the row is still imported, and the text goes into its internal note. */
  leaveOut(label: string, text: string, why: string): null {
    this.notes.push(`${label}: ${why}. It is kept as an internal note`);
    this.leftOut.push(`${label}: ${text.slice(0, 500)}`);
    return null;
  }

  take<Value>(field: RowField, text: string, reading: Reading<Value>): Value | null {
    const checked = unlessBroken(text, reading);
    return checked.ok ? checked.value : this.refuse(field, `${ROW_HEADINGS[field]}: ${checked.reason}`, text);
  }

  /** The value of the best column that has one. A column that disagrees is reported. */
  value<Value>(field: RowField, parse: CellParser<Value>): Value | null {
    return this.#best(field, parse, (text, why) =>
      this.refuse(field, `${ROW_HEADINGS[field]}: ${why}`, text),
    );
  }

  /** Like `value`, for an optional field, which never refuses the row. */
  optional<Value>(field: RowField, parse: CellParser<Value>): Value | null {
    return this.#best(field, parse, (text, why) => this.leaveOut(ROW_HEADINGS[field], text, why));
  }

  #best<Value>(
    field: RowField,
    parse: CellParser<Value>,
    fail: (text: string, why: string) => null,
  ): Value | null {
    if (!this.columns.has(field)) return null;
    const readings = this.cells(field)
      .map(({ text, column }) => ({ text, column, reading: unlessBroken(text, parse(text, column)) }))
      .filter(({ reading }) => !reading.ok || reading.value !== null);
    const [first] = readings;
    if (!first) return null;
    if (!first.reading.ok) return fail(first.text, first.reading.reason);
    const { value } = first.reading;
    const other = readings.find(({ reading }) => reading.ok && reading.value !== value);
    if (!other) return value;
    const [ours, theirs] = [first, other].map(
      ({ column, text }) => `“${column.heading}” has ${text.slice(0, 50)}`,
    );
    if (other.column.rank === first.column.rank)
      return fail(`${first.text} or ${other.text}`, `two columns disagree. ${ours}, and ${theirs}`);
    this.notes.push(`${ROW_HEADINGS[field]}: ${ours}, which is used, but ${theirs}`);
    return value;
  }
}
