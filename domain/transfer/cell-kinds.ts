import { readDate } from '../input/read/date.ts';
import { saysNothing, tidy } from '../input/read/reading.ts';
import type { SheetRow } from './sheet.ts';

const CELLS_EXAMINED = 200;

/** A sample of a column's non-blank cells. */
export function filledCells(rows: readonly SheetRow[], { index }: { index: number }): string[] {
  const filled: string[] = [];
  for (const { cells } of rows) {
    const text = cells[index]?.slice(0, 100) ?? '';
    if (text !== '' && !saysNothing(text) && filled.push(tidy(text)) === CELLS_EXAMINED) break;
  }
  return filled;
}

const YEARLESS =
  /^((?:[a-z]{3,9}[.,]? )?(?:\d\d?\/\d\d?|[a-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?|\d\d?-[a-z]{3}))(,? (?:at |by |- |@ ?)?(?:\d\d?(?::\d\d)? ?[ap]\.?m\.?|\d\d?:\d\d|noon|eod))?$/i;

/** `1/28 9am` becomes `1/28 2027 9am`. Any other text stays as it is. */
export const inYear = (text: string, year: string): string => text.replace(YEARLESS, `$1 ${year}$2`);

export const ORDERS = ['month-first', 'day-first'] as const;
const WEEKDAY_FIRST = /^(?:sun|mon|tue|wed|thu|fri|sat)[a-z]*[.,]? /i;

export const isDate = (text: string): boolean =>
  text !== '0' &&
  ORDERS.some((order) => readDate(inYear(text.replace(WEEKDAY_FIRST, ''), '2028'), { order }).ok);

export const isAmount = (text: string): boolean => /^\$|^[\d,]+(?:\.\d+)?k?$/i.test(text);

export const isSerial = (text: string): boolean => /^[45]\d{4}(?:\.\d+)?$/.test(text);
