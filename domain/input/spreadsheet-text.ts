import { isCalendarDate } from '../calendar/dates.ts';

// Spreadsheets run text that starts like this as a formula, even after spaces or in full-width forms. Leading
// apostrophes match too, so that removing one always restores the original text.
const STARTS_LIKE_A_FORMULA = /^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

// A spreadsheet would drop the zero of 02139, round long numbers, and read 12E3 as 12000 and 1-2 as a date.
const WOULD_BE_CONVERTED =
  /^(?:0\d+|\d{12,}|\d+e[+-]?\d+|\d*\.\d*0|\d{1,4}[-/]\d{1,2}(?:[-/]\d{1,4})?|\d\d?[-/]\d{4})$/i;

/** Text for a CSV cell that a spreadsheet neither runs nor turns into a number. A date stays a date. */
export function guardText(text: string): string {
  if (STARTS_LIKE_A_FORMULA.test(text)) return `'${text}`;
  // The tab is invisible in the cell, and any parser that trims gets the value back.
  return WOULD_BE_CONVERTED.test(text) && !isCalendarDate(text) ? `${text}\t` : text;
}

export function unguardText(cell: string): string {
  if (cell.startsWith("'") && STARTS_LIKE_A_FORMULA.test(cell)) return cell.slice(1);
  return cell.endsWith('\t') ? cell.slice(0, -1) : cell;
}
