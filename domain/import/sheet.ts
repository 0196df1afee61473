export interface SheetRow {
  /** As a spreadsheet numbers it: from 1, blank rows included. */
  line: number;
  cells: string[];
}

/** The rows of a file that are not blank, as text, whatever the file's format. */
export interface Sheet {
  rows: SheetRow[];
  /** The year from which a bare number counts days. */
  serials: 1900 | 1904;
  /** In separated text, a stray separator pushes the rest of its row one column along. */
  canShift: boolean;
}
