import type { CalendarDate } from '../calendar/dates.ts';
import { NOTHING, type Reading, read, tidy, unreadable } from '../input/read/reading.ts';
import { MAX_NOTE_LENGTH } from '../input/text.ts';
import { inYear } from './cell-kinds.ts';
import { ROW_HEADINGS } from './columns.ts';
import { DEADLINE_FIELDS, DEADLINE_HEADINGS, type DeadlineField } from './deadlines.ts';
import { readYesOrNo } from './keywords.ts';
import { type RowDates, readDateIn } from './read-dates.ts';
import type { RowReading } from './row-reading.ts';
import type { Column, Table } from './table.ts';
import { wordsOf } from './words.ts';

export const WAIVED = 'waived';
/** The row has a deadline, but it cannot be read. The plan's usual days must not stand in for it. */
export const NEEDED = 'needed';

/** Each is a date, perhaps with a time, or `10 days`, `waived` or `needed`. The others are listed: `Radon test: 2027-01-05; Possession: …`. */
export type RowDeadlines = Record<DeadlineField | 'other_deadlines', string | null>;

export interface SheetDeadline {
  field: DeadlineField | null;
  title: string;
  when: string;
}

export const MAX_TITLE = 200;
const MAX_OTHERS = 100;
const DAYS = /^(\d{1,3})(?: ?days?)?$/i;
// Wording for days that a plan cannot count: it always uses its form's rule, from acceptance.
const COUNTS_OTHERWISE =
  /\b(?:business|biz|bus|bd|working|before|prior|ext)\b|extend|extension|after (?!accept|contract|effect)/i;
const DOES_NOT_APPLY = /^(?:waiv\w*|not (?:applicable|required|needed)|no contingency|deleted)$/i;

export function titleOf(text: string): string {
  const title = tidy(text.slice(0, MAX_TITLE).replace(/[\p{Cc}\p{Surrogate}]/gu, ' '));
  return title || 'Deadline';
}

/** Dotloop puts a section before each heading. */
const withoutSection = (heading = ''): string => heading.replace(/^[\w ]{0,30}dates \/ /i, '');

// A title may have semicolons and colons of its own, so an entry ends only after a day.
const BETWEEN_ENTRIES = /[\r\n]+|(?<=: (?:[\d/: -]{1,16}|\d{1,3} days|waived|needed)); /;

const listed = (text: string): string[][] =>
  text
    .split(BETWEEN_ENTRIES)
    .filter((entry) => entry.trim() !== '')
    .map((entry) => {
      const cut = entry.lastIndexOf(': ');
      return cut < 0 ? ['', entry.trim()] : [entry.slice(0, cut), entry.slice(cut + 2).trim()];
    });

const TIME_AT_END = /[ T@](\d\d?)(?::([0-5]\d))?(?::\d\d)? ?(?:([ap])\.?m\.?)?$/i;

/** ` 17:00`, from `1/5/27 5 pm`. Programs write midnight for a date that has no time. */
function cutOffIn(text: string): string {
  const [, hours, minutes, half] = TIME_AT_END.exec(tidy(text).replace(/noon$/i, '12 pm')) ?? [];
  if (!minutes && !half) return '';
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  const time = `${String(hour).padStart(2, '0')}:${minutes ?? '00'}`;
  return time === '00:00' || hour > 23 ? '' : ` ${time}`;
}

/** Infers the year of a date such as 1/5, since a deadline lies within the escrow. */
export function withYear(
  text: string,
  column: Column,
  table: Table,
  dates: RowDates,
): CalendarDate | undefined {
  const { contract_acceptance_date: from, closing_date: to } = dates;
  if (!from || !to) return undefined;
  const order = column.order ?? table.columns.find((each) => each.order)?.order ?? null;
  const fitting = [...new Set([from, to].map((date) => date.slice(0, 4)))]
    .map((year) => readDateIn({ ...column, order }, inYear(text, year), table))
    .flatMap((reading) => (reading.ok ? (reading.value ?? []) : []))
    .filter((date) => date >= from && date <= to);
  return fitting.length === 1 ? fitting[0] : undefined;
}

export function readDeadlines(
  row: RowReading,
  table: Table,
  dates: RowDates,
  termination: CalendarDate | null,
): RowDeadlines {
  function readWhen(text: string, column: Column): Reading<string> {
    // Under "Appraisal Contingency", a Yes says only that there is one.
    if (text !== '1' && readYesOrNo(text).ok) return NOTHING;
    if (DOES_NOT_APPLY.test(text)) return read(WAIVED);
    if (text === NEEDED) return read(NEEDED);
    const days = DAYS.exec(text)?.[1];
    if (days && COUNTS_OTHERWISE.test(wordsOf(column.heading).join(' ')))
      return unreadable(
        text,
        `under “${titleOf(column.heading)}” is not counted as the plan counts, so its date is needed`,
      );
    if (days) return read(`${Number(days)} days`);
    const reading = readDateIn(column, text, table);
    const dated = reading.ok ? undefined : withYear(text, column, table, dates);
    if (dated) return read(dated + cutOffIn(text));
    return reading.ok && reading.value ? read(reading.value + cutOffIn(text)) : reading;
  }

  const deadlines: Partial<RowDeadlines> = {};
  for (const field of DEADLINE_FIELDS) {
    const before = row.leftOut.length;
    deadlines[field] = row.optional(field, readWhen) ?? (row.leftOut.length > before ? NEEDED : null);
  }

  const others = row.cells('other_deadlines').flatMap(({ text, column }) => {
    const entries =
      column.heading === ROW_HEADINGS.other_deadlines
        ? listed(text)
        : [[withoutSection(column.heading), text]];
    return entries.flatMap(([heading = '', written = '']) => {
      const [title, reading] = [titleOf(heading), readWhen(written, column)];
      const when = reading.ok ? reading.value : (row.leaveOut(title, written, reading.reason) ?? NEEDED);
      return when ? `${title}: ${when}` : [];
    });
  });
  if (termination)
    others.push(`${titleOf(withoutSection(row.cells('cancelled_on')[0]?.column.heading))}: ${termination}`);
  const fitting: string[] = [];
  let room = MAX_NOTE_LENGTH;
  for (const other of others) {
    room -= other.length + 2;
    if (room >= 0 && fitting.length < MAX_OTHERS) fitting.push(other);
    else row.leaveOut('Deadline', other, `the row has no room for “${other}”`);
  }
  deadlines.other_deadlines = fitting.join('; ') || null;
  return deadlines as RowDeadlines;
}

export function deadlinesOf(row: RowDeadlines): SheetDeadline[] {
  return [
    ...DEADLINE_FIELDS.flatMap((field) => {
      const when = row[field];
      return when ? { field, title: DEADLINE_HEADINGS[field], when } : [];
    }),
    ...listed(row.other_deadlines ?? '').map(([title = '', when = '']) => ({ field: null, title, when })),
  ];
}
