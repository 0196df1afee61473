import { ROWS_SEARCHED } from '#domain/transfer/heading-row.ts';
import { MAX_ROWS } from '#domain/transfer/limits.ts';
import type { SheetRow } from '#domain/transfer/sheet.ts';
import { FileTooLarge } from './refusals.ts';

export const MAX_COLUMNS = 1000;
const MAX_LINE = 100_000;
const MAX_CELLS = 5_000_000;
// A workbook can refer to one long shared string from any number of cells.
const MAX_CHARACTERS = 30_000_000;
// Titles, headings and totals do not count toward MAX_ROWS, but cannot be told from deals at this stage.
const MAX_FILLED_ROWS = MAX_ROWS + 20 * ROWS_SEARCHED;

export const tooManyRows = (): Error =>
  new FileTooLarge('The file has more than 10,000 rows. Split it, and import each part.');

export const tooManyColumns = (): Error =>
  new FileTooLarge('The file has more than 1,000 columns. Remove those that you do not need.');

const isBlank = (cell: string): boolean => cell === '' || cell.trim() === '';

/** Gathers the rows of a file, and stops the reading as soon as they pass a limit. */
export class SheetRows {
  readonly rows: SheetRow[] = [];
  #cells = 0;
  #characters = 0;

  add(line: number, cells: string[]): void {
    if (cells.every(isBlank)) return;
    if (line > MAX_LINE)
      throw new FileTooLarge('The file goes on past row 100,000. Copy up to 10,000 rows to a new sheet.');
    if (cells.length > MAX_COLUMNS) throw tooManyColumns();
    if (this.rows.push({ line, cells }) > MAX_FILLED_ROWS) throw tooManyRows();
    this.#cells += cells.length;
    this.#characters += cells.reduce((sum, cell) => sum + cell.length, 0);
    if (this.#characters > MAX_CHARACTERS)
      throw new FileTooLarge(
        'The file holds more text than an import can take. Remove the columns that you do not need.',
      );
    if (this.#cells > MAX_CELLS)
      throw new FileTooLarge(
        'The file has more than 5 million cells. Remove the columns that you do not need.',
      );
  }
}
