import type { CalendarDate } from '../calendar/dates.ts';
import { type Refused, refuse } from '../decision.ts';
import { type DayOrder, dependsOnOrder, orderProvedBy, readDate } from '../input/read/date.ts';
import { saysNothing } from '../input/read/reading.ts';
import { ROW_FIELDS, ROW_HEADINGS, type RowField } from './columns.ts';
import { countKnown, type HeadingRow } from './heading-row.ts';
import { holdsDates, holdsDeadlines, matchHeading, type Target, TITLES_HEADING } from './headings.ts';
import { matchByCells } from './match-by-cells.ts';
import { amongNeighbours } from './neighbours.ts';
import type { Sheet, SheetRow } from './sheet.ts';
import { withTerminations } from './terminations.ts';
import { statusByTitles } from './titles.ts';

export interface Column {
  index: number;
  heading: string;
  target: Target | null;
  rank: number;
  /** Null unless the column has dates such as 3/5/27. `mixed`: some of them prove one order, and some the other. */
  order: DayOrder | 'mixed' | null;
  /** The order is neither shown by the column nor chosen by the user. */
  orderAssumed: boolean;
  /** It may hold part of the address, or the day that a deal ended, and the user has yet to say. */
  undecided?: 'address' | 'ending' | undefined;
  /** It is not imported, but two rows that differ in it may be two homes. */
  tellsApart?: boolean;
}

/** A sheet with its columns matched, and its deals separated from its titles and totals. */
export interface Table extends Pick<Sheet, 'serials'> {
  columns: Column[];
  rows: SheetRow[];
  passedOver: SheetRow[];
  /** The lines whose cells cannot be trusted to stand under their headings. */
  shifted: Set<number>;
}

export interface Matching {
  /** Used to tell a column of deadlines from a column of past dates. */
  today?: CalendarDate | undefined;
  /** These two are the user's changes, by column index. */
  targets?: ReadonlyMap<number, Target | null> | undefined;
  orders?: ReadonlyMap<number, DayOrder> | undefined;
}

const UNORDERED = { order: null, orderAssumed: false } as const;

function matchColumns({ headings, matches }: HeadingRow, { targets }: Matching): Column[] {
  const plain = new Set(matches.flatMap((match) => (match && !match.lastResort ? match.target : [])));
  if (plain.has('street_name')) plain.add('address');
  return headings.map((heading, index) => {
    const match = matches[index];
    const found = match && !(match.lastResort && plain.has(match.target)) ? match.target : null;
    const chosen = targets?.get(index);
    return chosen === undefined
      ? { index, heading, target: found, rank: match?.rank ?? 0, ...UNORDERED }
      : { index, heading, target: chosen, rank: -1, ...UNORDERED };
  });
}

const SHORT_YEAR_FIRST = /^[23]\d-\d\d-\d\d$/;
const DAY_AND_MONTH = /^(?:[a-z]{3,9}[.,]? )?(\d\d?)[ /.-]+(\d\d?)[ /.-]/i;

function orderOf(column: Column, rows: readonly SheetRow[], chosen?: DayOrder): Partial<Column> {
  const dates = rows.flatMap(({ cells }) => {
    const text = cells[column.index]?.trim() ?? '';
    const [, first, second] = DAY_AND_MONTH.exec(text) ?? [];
    return first ? { text, first: Number(first), second: Number(second) } : [];
  });
  if (!dates.some(({ text }) => dependsOnOrder(text))) return UNORDERED;
  if (chosen) return { order: chosen };
  // 27-01-04 is more likely in 2027 than in 2004, so it proves no order, and its row is refused.
  const mayBeYearFirst =
    dates.every(({ text }) => SHORT_YEAR_FIRST.test(text)) && dates.some(({ text }) => /-[01]\d$/.test(text));
  const dayFirst =
    !mayBeYearFirst && dates.some(({ text, first }) => first > 12 && orderProvedBy(text) === 'day-first');
  const monthFirst = dates.some(({ text, second }) => second > 12 && orderProvedBy(text) === 'month-first');
  if (dayFirst && monthFirst) return { order: 'mixed' };
  if (dayFirst || monthFirst) return { order: dayFirst ? 'day-first' : 'month-first' };
  return /\bdd?[/.-]mm?[/.-]y/i.test(column.heading)
    ? { order: 'day-first' }
    : { order: 'month-first', orderAssumed: true };
}

/** A column that does not show its order of day and month follows the others. */
function withOrders(columns: readonly Column[], rows: readonly SheetRow[], { orders }: Matching): Column[] {
  const ordered = columns.map((column) =>
    holdsDates(column.target) || holdsDeadlines(column.target)
      ? { ...column, ...orderOf(column, rows, orders?.get(column.index)) }
      : column,
  );
  const shown = ordered.filter(({ index, orderAssumed }) => !orderAssumed && !orders?.has(index));
  const isDayFirst =
    shown.some(({ order }) => order === 'day-first') && !shown.some(({ order }) => order === 'month-first');
  const follows = ({ orderAssumed, index }: Column): boolean =>
    orderAssumed && !rows.some(({ cells }) => SHORT_YEAR_FIRST.test(cells[index]?.trim() ?? ''));
  return ordered.map((column) =>
    isDayFirst && follows(column) ? { ...column, order: 'day-first' } : column,
  );
}

const TOTAL = /^\W*(?:(?:grand|sub|monthly|ytd|\p{L}+)[ -]?)?totals?\b|^(?:sum|average|avg|count)\b/iu;
const STREET = /^\d\S* \S+ \S/;
const TALLY =
  /^\d+ (?:\w+ )?(?:(?:file|deal|record|transaction|closing|contract|escrow)(?:s\b|$)|rows\b|properties\b)/i;

/** A doubtful row counts as a deal, so that it is refused visibly instead of skipped. */
function isDeal({ cells }: SheetRow, matched: readonly Column[], { serials }: Sheet): boolean {
  const filled = matched
    .map(({ index, target }) => ({ target, text: cells[index]?.trim().slice(0, 200) ?? '' }))
    .filter(({ text }) => !saysNothing(text));
  const dates = filled.filter(({ target, text }) => holdsDates(target) && /\d/.test(text));
  const place = filled.find(({ target }) => target === 'address' || target === 'street_name')?.text ?? '';
  const label =
    cells
      .find((cell) => cell.trim() !== '')
      ?.trim()
      .slice(0, 200) ?? '';
  if (STREET.test(place) && !TALLY.test(place)) return true;
  if ([label, place].some((text) => TOTAL.test(text) || TALLY.test(text)))
    return dates.filter(({ text }) => readDate(text, { serials }).ok).length > 1;
  if (filled.length < 2) return false;
  return dates.length > 0 || (place !== '' && /\d/.test(filled.map(({ text }) => text).join('')));
}

/** A second table under the first would be read by the first one's headings. */
function startsAnotherTable({ cells }: SheetRow, { matches }: HeadingRow): boolean {
  const own = amongNeighbours(
    cells.map((cell) => cell.trim()),
    cells.map((cell) => matchHeading(cell)),
  );
  return countKnown(own) > 2 && own.some((match, index) => match && match.target !== matches[index]?.target);
}

/** Detects an unquoted $450,000 split over two cells, when empty last cells hide the row's extra cell. */
function hasSplitPrice(cells: readonly string[], { index }: Column): boolean {
  return /^\$? ?[1-9]\d{0,2},\d{3}(?:\.\d\d)?$/.test(`${cells[index]?.trim()},${cells[index + 1]?.trim()}`);
}

function shiftedLines(rows: readonly SheetRow[], columns: readonly Column[]): number[] {
  const width = columns.length;
  const prices = columns.filter(({ target }) => target === 'sale_price');
  // Some programs end every row but the headings with a separator.
  const allRunOver = rows.every(({ cells }) => cells.length > width);
  return rows
    .filter(
      ({ cells }) =>
        (cells.length > width && (!allRunOver || cells.slice(width).join('').trim() !== '')) ||
        prices.some((column) => hasSplitPrice(cells, column)),
    )
    .map(({ line }) => line);
}

const ENDINGS: readonly (Target | null)[] = ['contract_status', 'closed_on', 'cancelled_on'];

/** Adds title statuses as a column, so the preview shows it, it can be unmapped, and refused rows keep it. */
function withTitles(table: Table, statusAt: (line: number) => string | null, { targets }: Matching): Table {
  const endings = table.columns.filter(({ target }) => ENDINGS.includes(target));
  const statuses = table.rows.map(({ line, cells }) =>
    endings.every(({ index }) => saysNothing(cells[index] ?? '')) ? statusAt(line) : null,
  );
  if (statuses.every((status) => status === null)) return table;
  const index = table.columns.length;
  const target = targets?.has(index) ? (targets.get(index) ?? null) : 'contract_status';
  return {
    ...table,
    columns: [...table.columns, { index, heading: TITLES_HEADING, target, rank: 0, ...UNORDERED }],
    rows: table.rows.map(({ line, cells }, row) => ({
      line,
      cells: [
        ...table.columns.map((column) => cells[column.index] ?? ''),
        statuses[row] ?? '',
        ...cells.slice(index),
      ],
    })),
  };
}

export function tableOf(
  sheet: Sheet,
  headingRow: HeadingRow,
  matching: Matching = {},
): { ok: true; table: Table } | Refused {
  const columns = matchColumns(headingRow, matching);
  const matched = columns.filter(({ target }) => target !== null);
  // Until these columns are matched, deals cannot be told from titles.
  const canTell = matched.some(({ target }) => holdsDates(target)) && matched.length > 1;
  const rows: SheetRow[] = [];
  const above = sheet.rows.slice(0, Math.max(headingRow.index, 0));
  const between: SheetRow[] = [];
  for (const row of sheet.rows.slice(headingRow.index + 1)) {
    if (canTell ? isDeal(row, matched, sheet) : row.cells.length > 1) rows.push(row);
    else if (!startsAnotherTable(row, headingRow)) between.push(row);
    else
      return refuse(
        'invalid',
        `Row ${row.line} starts a second table with other columns. Import each table by itself.`,
      );
  }
  const ordered = withOrders(matchByCells(columns, rows, matching), rows, matching);
  const shifted = new Set(sheet.canShift ? shiftedLines(rows, ordered) : []);
  const table = {
    columns: ordered,
    rows,
    passedOver: [...above, ...between],
    shifted,
    serials: sheet.serials,
  };
  const statusAt = statusByTitles({ sheetName: sheet.name ?? '', above, between });
  return { ok: true, table: withTitles(withTerminations(table, matching.today), statusAt, matching) };
}

export interface TypedRow {
  line: number;
  values: Partial<Record<RowField, string>>;
  origin?: string | undefined;
}

/** Rows that arrive by field, from the preview, are read as a sheet with our own headings would be. */
export function tableOfTyped(typed: readonly TypedRow[]): Table {
  return {
    columns: ROW_FIELDS.map((target, index) => ({
      index,
      heading: ROW_HEADINGS[target],
      target,
      rank: 0,
      ...UNORDERED,
    })),
    rows: typed.map(({ line, values, origin }) => ({
      line,
      origin,
      cells: ROW_FIELDS.map((field) => values[field] ?? ''),
    })),
    passedOver: [],
    shifted: new Set(),
    serials: 1900,
  };
}
