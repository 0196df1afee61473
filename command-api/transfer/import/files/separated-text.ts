import { CsvError, type Options, parse } from 'csv-parse/sync';
import { findHeadingRow, ROWS_SEARCHED } from '#domain/transfer/heading-row.ts';
import type { Sheet } from '#domain/transfer/sheet.ts';
import { decode } from '../../../http/decode-text.ts';
import { FileTooLarge, unreadableFile } from './refusals.ts';
import { MAX_COLUMNS, SheetRows } from './sheet-rows.ts';

// The comma is last, since addresses and prices have commas of their own.
const SEPARATORS = ['\t', ';', '|', ','];
const SAMPLE_CHARACTERS = 32 * 1024;
const MAX_ROW_BYTES = 1024 * 1024;

// The parser leaves the quotation marks on a cell that has spaces after them.
const QUOTED_THEN_SPACE = /^"(.*)" +$/s;

const LENIENT: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
  ignore_last_delimiters: MAX_COLUMNS + 1,
  max_record_size: MAX_ROW_BYTES,
};

/** Picks the separator that yields the most known headings, or else splits the most rows. */
function separatorOf(text: string): string {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const tried = SEPARATORS.map((delimiter) => {
    const options = { ...LENIENT, delimiter, skip_empty_lines: true, skip_records_with_error: true };
    const records = parse(sample, { ...options, to: ROWS_SEARCHED });
    const known = findHeadingRow(records.map((cells, line) => ({ line, cells })))?.known ?? 0;
    return { delimiter, known, parted: records.filter((cells) => cells.length > 1).length };
  });
  return (
    tried.sort((one, other) => other.known - one.known || other.parted - one.parted)[0]?.delimiter ?? ','
  );
}

/** Excel writes a row of bare separators for every row that was ever formatted. */
function withoutBlankEnd(text: string): string {
  let end = text.length;
  while (end > 0 && ',;\t \r\n'.includes(text.charAt(end - 1))) end--;
  const lineEnd = text.slice(end).search(/[\r\n]/);
  return lineEnd < 0 ? text : text.slice(0, end + lineEnd);
}

const unclosedQuote = (line: number): Error =>
  unreadableFile(
    `Row ${line} has a quotation mark that is never closed, so the rows after it cannot be told apart.`,
  );

/** A stray quotation mark makes the parser merge the following rows into one cell, which starts with it. */
function swallowedRows(cell: string, separator: string): boolean {
  const lineEnd = cell.startsWith('"') ? cell.search(/[\r\n]/) : -1;
  return (
    lineEnd >= 0 && (cell.length > 5000 || cell.slice(lineEnd).includes(separator) || !cell.includes('"', 1))
  );
}

/** CSV, TSV and pasted cells. */
export async function readSeparatedText(bytes: Buffer): Promise<Sheet> {
  const decoded = decode(bytes);
  const text = withoutBlankEnd(decoded.text);
  if (text.slice(0, 100).split('\0').length > 3)
    throw unreadableFile(
      'This is neither text nor an .xlsx workbook. Save it from your spreadsheet as .xlsx or CSV.',
    );

  const delimiter = separatorOf(text);
  const gathered = new SheetRows();
  let line = 0;
  const options: Options = {
    ...LENIENT,
    delimiter,
    on_record(record): null {
      line++;
      const cells = record.map((cell) => cell.replace(QUOTED_THEN_SPACE, '$1'));
      if (cells.some((cell) => swallowedRows(cell, delimiter))) throw unclosedQuote(line);
      gathered.add(line, cells);
      return null;
    },
  };

  try {
    parse(text, options);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (error.code !== 'CSV_MAX_RECORD_SIZE') throw unclosedQuote(line + 1);
    throw new FileTooLarge(
      `Row ${line + 1} is longer than 1 MB, or has a quotation mark that is never closed.`,
    );
  }
  const encoding = /\P{ASCII}/u.test(text) ? decoded.encoding.replace('utf', 'UTF') : undefined;
  return { encoding, rows: gathered.rows, serials: 1900, canShift: true };
}
