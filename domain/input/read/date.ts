import {
  addDays,
  type CalendarDate,
  EARLIEST_DATE,
  isCalendarDate,
  LATEST_DATE,
  weekdayOf,
} from '../../calendar/dates.ts';
import { NOTHING, type Reading, read, readTidied, unreadable } from './reading.ts';

export type DayOrder = 'month-first' | 'day-first';

interface DateOptions {
  /** How to read 3/5/27. Month first, unless given. */
  order?: DayOrder;
  /** Reads a bare number as a spreadsheet's date serial, in this date system. */
  serials?: 1900 | 1904;
}

interface Parts {
  year: string;
  month: number;
  day: number;
}

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const DAY_ZERO = { 1900: '1899-12-30', 1904: '1904-01-01' };

const WEEKDAY = /\(?\b(sun|mon|tue|wed|thu|fri|sat)(?:s|r|rs|(?:s|nes|rs|ur)?day)?\b\.?\)?/;
const CLOCK =
  /(?:\d{1,2}:\d\d(?::\d\d(?:[.,:]\d+)?)?(?: ?[ap]\.?m\.?)?|\d{1,2}(?:\.\d\d\.\d\d(?:\.\d+)?)? ?[ap]\.?m\.?|noon|midnight|eod)/
    .source;
const ZONE =
  /(?: ?(?:z|utc|gmt|(?!oct|sept)[a-z]{1,3}t|(?:eastern|central|mountain|pacific)(?: standard| daylight)?(?: time)?))?(?: ?[+-]\d\d(?::?\d\d)?)?(?: \([a-z ]+\)| ?\[?[a-z]+\/[a-z_/]+\]?)?/
    .source;
// A time after the date, before its year (as Java and C write it), or before the date.
const TIME = new RegExp(
  `(?:(?<=\\d)t|,? (?:at |by |- |@ ?)?)${CLOCK}${ZONE}(?=,? \\d{4}$|$)|^${CLOCK}${ZONE},? +(?:on )?`,
);
// What programs write for a date that was never set: the year 1 or 0, and a spreadsheet's day 0.
const NEVER_SET =
  /^(?:000[01] \d+ \d+|\d+ \d+ 000[01]|00? 00? 00|0?1 00? (?:19)?00|1899 12 3[01]|12 3[01] 1899|0)$/;

const monthNamed = (word: string): number =>
  word.length < 3 ? 0 : MONTHS.findIndex((month) => month.startsWith(word)) + 1;

/** `the 5th of March, 2027` and `5-Mar-2027` both become three words. */
function wordsOf(date: string): string[] {
  return date
    .replace(/(?<=\d)(?:st|nd|rd|th)\b|\b(?:the|day of|of)\b/g, ' ')
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1 $2 $3')
    .replace(/(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)/g, ' ')
    .split(/[ ,./'’-]+/)
    .filter((word) => word !== '');
}

function partsOf(words: string[], order: DayOrder): Parts | null {
  const [first = '', second = '', third = ''] = words;
  if (words.length !== 3) return null;
  const yearFirst = /^\d{4}$/.test(first);
  const dayFirst = monthNamed(second) > 0 || (order === 'day-first' && monthNamed(first) === 0);
  const [year, month, day] = yearFirst
    ? [first, second, third]
    : dayFirst
      ? [third, second, first]
      : [third, first, second];
  const monthNumber = /^\d\d?$/.test(month) ? Number(month) : monthNamed(month) || null;
  if (monthNumber === null || !/^\d\d?$/.test(day) || !/^(?:\d\d){1,2}$/.test(year)) return null;
  return { year, month: monthNumber, day: Number(day) };
}

function dateOf({ year, month, day }: Parts): CalendarDate {
  // Dates start in 1990, which decides the century of a two-digit year.
  const century = year.length === 4 ? '' : year >= '90' ? '19' : '20';
  return [century + year, month, day].map((part) => String(part).padStart(2, '0')).join('-');
}

function withinRange(text: string, date: CalendarDate): Reading<CalendarDate> {
  return date >= EARLIEST_DATE && date <= LATEST_DATE
    ? read(date)
    : unreadable(text, 'is not a date between 1990 and 2100');
}

function whyNoDate(words: string[]): string {
  const isDateLike = words.length === 2 && words.every((word) => /^\d+$/.test(word) || monthNamed(word) > 0);
  if (!isDateLike) return 'is not a date, such as 3/5/2027 or March 5, 2027';
  return words.some((word) => /^\d{4}$/.test(word)) ? 'has no day' : 'has no year';
}

/** Parses a date in any common format. A time is dropped, with no zone conversion. */
export function readDate(text: string, options: DateOptions = {}): Reading<CalendarDate> {
  const { order = 'month-first', serials } = options;
  return readTidied(text, (written) => {
    if (serials && /^[1-9]\d{0,4}(?:\.\d+)?$/.test(written))
      return withinRange(written, addDays(DAY_ZERO[serials], Math.floor(Number(written))));

    const lower = written.toLowerCase();
    const weekday = WEEKDAY.exec(lower)?.[1];
    const words = wordsOf(lower.replace(WEEKDAY, '').trim().replace(TIME, ''));
    if (NEVER_SET.test(words.join(' '))) return NOTHING;
    const parts = partsOf(words, order);
    if (!parts) return unreadable(written, whyNoDate(words));
    if (parts.year === '0001') return NOTHING;

    const date = dateOf(parts);
    if (!isCalendarDate(date)) {
      const fitsSwapped = isCalendarDate(dateOf({ ...parts, month: parts.day, day: parts.month }));
      const how = fitsSwapped && !/^\d{4}/.test(written) ? ` when the ${order.replace('-', ' comes ')}` : '';
      return unreadable(written, `is not a day on the calendar${how}`);
    }
    const actual = WEEKDAYS[weekdayOf(date)] ?? '';
    if (weekday && !actual.toLowerCase().startsWith(weekday))
      return unreadable(written, `names the wrong weekday: that day is a ${actual}`);
    return withinRange(written, date);
  });
}

function inBothOrders(text: string): (CalendarDate | null)[] {
  return (['month-first', 'day-first'] as const)
    .map((order) => readDate(text, { order }))
    .map((reading) => (reading.ok ? reading.value : null));
}

/** The only order in which the text is a date, as in 1/13/27. Null when both fit, or neither. */
export function orderProvedBy(text: string): DayOrder | null {
  const [monthFirst, dayFirst] = inBothOrders(text);
  if ((monthFirst === null) === (dayFirst === null)) return null;
  return monthFirst === null ? 'day-first' : 'month-first';
}

/** True of 3/5/27 and 1/13/27; not of 5/5/27, 2027-03-05 or March 5, 2027. */
export function dependsOnOrder(text: string): boolean {
  const [monthFirst, dayFirst] = inBothOrders(text);
  return monthFirst !== dayFirst;
}
