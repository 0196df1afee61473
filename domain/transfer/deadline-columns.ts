import { addDays, type CalendarDate } from '../calendar/dates.ts';
import { readDate } from '../input/read/date.ts';
import { filledCells, isAmount, isDate, isSerial, ORDERS } from './cell-kinds.ts';
import { ROW_HEADINGS } from './columns.ts';
import { deadlineNamedBy, isHistory, isNoDeadlineOfTheSale, isSubjectless } from './deadlines.ts';
import { holdsDates, holdsDeadlines, type Target } from './headings.ts';
import { namesExtension } from './may-extend.ts';
import type { SheetRow } from './sheet.ts';
import type { Column } from './table.ts';
import { anyOf, wordsOf } from './words.ts';

const DAYS = /^\d{1,3} ?(?:(?:business|biz|bus\.?|working|calendar) )?days?\b|^\d\d? ?bd$/i;

const isDays = (text: string, heading: string): boolean =>
  DAYS.test(text) || (/^[1-9]\d?$/.test(text) && /day|period|contingen|\bbd\b/i.test(heading));

/** "Title" and "Earnest money" name a deadline only when their cells are days. */
export function asDeadline(
  { heading, target }: Column,
  cells: readonly string[],
): Partial<Column> | undefined {
  if (heading === ROW_HEADINGS.other_deadlines) return { target: 'other_deadlines' };
  if (heading === ROW_HEADINGS.possible_deadlines) return { target: 'possible_deadlines', rank: 0 };
  const meaning = holdsDates(target) ? undefined : deadlineNamedBy(heading);
  if (!meaning) return undefined;
  // An amount such as 45,000 is also a valid date serial.
  const mayBeMoney =
    !/date|deadline|ends?\b|\b[ial]?cr\b/i.test(heading) &&
    !/^(?:inspection|option|(?:final )?walk\W?through)$/i.test(heading);
  const days = cells.filter(
    (text) =>
      isDate(text) ||
      (isSerial(text) && (!mayBeMoney || (meaning.isPlain && !text.endsWith('00')))) ||
      (meaning.field && isDays(text, heading)),
  );
  const isNamedOutright = meaning.field && meaning.isPlain && !cells.some(isAmount);
  const holdsDays = target ? days.length > cells.length / 2 : days.length > 0 || isNamedOutright;
  const rank = meaning.isRevised ? 0 : meaning.isPlain ? 1 : 2;
  // A Home Inspection is the inspector's visit, and the period goes on after it.
  const isVisit =
    !meaning.isPlain && /^(?:home|general|property|physical) insp\w*\.?(?: date)?$/i.test(heading);
  return holdsDays ? { target: (!isVisit && meaning.field) || 'other_deadlines', rank } : undefined;
}

/** Of two columns for one deadline, as Inspection Date and Inspection Deadline, the second is kept apart. */
export function keepOneColumnEach(deadlines: readonly Column[]): void {
  const taken = new Set<Target | null>();
  for (const column of deadlines.filter(({ rank }) => rank > 0).sort((one, other) => one.rank - other.rank)) {
    if (taken.has(column.target)) column.target = 'other_deadlines';
    taken.add(column.target);
  }
}

const isFiller = anyOf(
  'to until till thru through date dt if any new 1 2 3 st nd rd first second contract escrow',
);
const namesClosing = anyOf('closing close coe settlement');
const BEFORE_THE_PLAIN_HEADING = -0.5;

/** A plain "Extended To" extends the closing if its dates are later, or else the deadline to its left. */
export function asExtension(
  column: Column,
  columns: readonly Column[],
  rows: readonly SheetRow[],
): Partial<Column> | undefined {
  const all = wordsOf(column.heading);
  const words = all.filter((word) => !isFiller(word) && !namesClosing(word));
  const closing = columns.find(({ target }) => target === 'closing_date');
  if (!closing || words.length === 0 || !words.every(namesExtension)) return undefined;
  const dayIn = (row: SheetRow, at: Column): string | null => {
    const reading = readDate(filledCells([row], at)[0] ?? '', { serials: 1900 });
    return reading.ok ? reading.value : null;
  };
  const areLater = rows.flatMap((row) => {
    const day = dayIn(row, column);
    return day ? day > (dayIn(row, closing) ?? '') : [];
  });
  if (areLater.length === 0) return undefined;
  const before = all.some(namesClosing) ? 'closing_date' : (columns[column.index - 1]?.target ?? null);
  // Of two extensions, the one further right is the later.
  const rank = BEFORE_THE_PLAIN_HEADING - column.index / 10_000;
  // An Amendment Date may be the day of signing.
  const givesNewDay = /\b(?:to|until|till|thru|through)\b/i.test(column.heading);
  if (areLater.every(Boolean) || (before === 'closing_date' && givesNewDay))
    return { target: 'closing_date', rank };
  const extendsDeadline = holdsDeadlines(before) && !before?.endsWith('_deadlines');
  return extendsDeadline && givesNewDay && !areLater.some(Boolean) ? { target: before, rank } : undefined;
}

const isOfOffice =
  anyOf(`creat* modif* updated enter* import* export* stamp timestamp added login activity birth* dob anniversar*
  follow* remind* call* contact* paid payout check gift market showing photo* sign dom cdom built month year`);
const HAS_DAY =
  /\b\d\d?\/\d\d?\b|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d|\d ?days?\b|extend/i;

/** Past in either order of day and month, and in every time zone. */
function isPast(text: string, today: CalendarDate): boolean {
  const days = ORDERS.map((order) => readDate(text, { order })).flatMap((each) =>
    each.ok ? (each.value ?? []) : [],
  );
  return days.length > 0 && days.every((day) => day < addDays(today, -1));
}

/** Whether an unmatched column's heading and cells could be a deadline. */
export function mayBeDeadline({ heading }: Column, filled: readonly string[], today?: CalendarDate): boolean {
  const cells = filled.filter((text) => !today || !isPast(text, today));
  const words = wordsOf(heading);
  const isAboutElse = (word: string): boolean =>
    isNoDeadlineOfTheSale(word) || isHistory(word) || isOfOffice(word);
  if (words.some(isAboutElse) || (words.length > 0 && words.every(isSubjectless))) return false;
  if (words.some(namesExtension) && !/phone|tel/i.test(heading)) return cells.length > 0;
  if (cells.some((text) => /\D/.test(text) && isDate(text))) return true;
  return (
    deadlineNamedBy(heading) !== undefined &&
    cells.some((text) => HAS_DAY.test(text) || /^[1-9]\d?$/.test(text))
  );
}
