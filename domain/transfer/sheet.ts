export interface SheetRow {
  /** As a spreadsheet numbers it: from 1, blank rows included. */
  line: number;
  cells: string[];
  /** Of a row that comes back from a preview: which row of the file it was, however it has been edited. */
  origin?: string | undefined;
}

/** Stands in a cell whose formula was saved without its result. */
export const UNSAVED_FORMULA = '#FORMULA!';

/** The rows of a file that are not blank, as text, whatever the file's format. */
export interface Sheet {
  /** Of a sheet in a workbook. */
  name?: string;
  /** Of a text file that has more than ASCII. */
  encoding?: string | undefined;
  rows: SheetRow[];
  /** The year from which a bare number counts days. */
  serials: 1900 | 1904;
  /** In separated text, a stray separator pushes the rest of its row one column along. */
  canShift: boolean;
}
