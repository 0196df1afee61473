export interface SheetRow {
  /** As a spreadsheet numbers it: from 1, blank rows included. */
  line: number;
  cells: string[];
  /** For a row sent back from a preview: identifies its original row in the file, however it was edited. */
  origin?: string | undefined;
}

/** The placeholder for a cell whose formula was saved without its result. */
export const UNSAVED_FORMULA = '#FORMULA!';

/** The rows of a file that are not blank, as text, whatever the file's format. */
export interface Sheet {
  /** Set only for a sheet in a workbook. */
  name?: string;
  /** Set only for a text file that is not plain ASCII. */
  encoding?: string | undefined;
  rows: SheetRow[];
  /** The date system of the sheet's date serials. */
  serials: 1900 | 1904;
  /** In separated text, a stray separator pushes the rest of its row one column along. */
  canShift: boolean;
}
