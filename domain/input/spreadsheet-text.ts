import { isCalendarDate } from '../calendar/dates.ts';

// A spreadsheet runs text that starts like this, even after spaces, and in its full-width forms too.
// Apostrophes before it count as well, so that taking one off always gives the text back.
const STARTS_LIKE_A_FORMULA = /^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

// It would drop the zero of 02139, round a long number, and take 12E3 for 12000 and unit 1-2 for January 2.
const WOULD_BE_CONVERTED =
  /^(?:0\d+|\d{12,}|\d+e[+-]?\d+|\d*\.\d*0|\d{1,4}[-/]\d{1,2}(?:[-/]\d{1,4})?|\d\d?[-/]\d{4})$/i;

/** Text for a CSV cell that a spreadsheet neither runs nor turns into a number. A date stays a date. */
export function guardText(text: string): string {
  if (STARTS_LIKE_A_FORMULA.test(text)) return `'${text}`;
  // The tab cannot be seen in the cell, and any reader that trims gets the value back.
  return WOULD_BE_CONVERTED.test(text) && !isCalendarDate(text) ? `${text}\t` : text;
}

/** Undoes `guardText`. */
export function unguardText(cell: string): string {
  if (cell.startsWith("'") && STARTS_LIKE_A_FORMULA.test(cell)) return cell.slice(1);
  return cell.endsWith('\t') ? cell.slice(0, -1) : cell;
}
