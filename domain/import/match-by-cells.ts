import { readDate } from '../input/read/date.ts';
import { saysNothing, tidy } from '../input/read/reading.ts';
import { isDirection, isSuffix } from '../input/read/street.ts';
import { ROW_HEADINGS } from './columns.ts';
import { deadlineNamedBy } from './deadlines.ts';
import { readSide } from './deal-kind.ts';
import { holdsDates, type Target } from './headings.ts';
import { readPlainStatus } from './keywords.ts';
import { readStatus } from './read-status.ts';
import type { SheetRow } from './sheet.ts';
import type { Column } from './table.ts';
import { anyOf, wordsOf } from './words.ts';

const CELLS_EXAMINED = 200;
const LAST_RANK = 1_000_000;

function filledCells(rows: readonly SheetRow[], { index }: Column): string[] {
  const filled: string[] = [];
  for (const { cells } of rows) {
    const text = cells[index]?.slice(0, 100) ?? '';
    if (text !== '' && !saysNothing(text) && filled.push(tidy(text)) === CELLS_EXAMINED) break;
  }
  return filled;
}

const YEARLESS = /^(?:\d\d?\/\d\d?|[a-z]{3,9}\.? \d\d?|\d\d?-[a-z]{3})$/i;
const ORDERS = ['month-first', 'day-first'] as const;

const isAmount = (text: string): boolean => /^\$|^[\d,]+(?:\.\d+)?k?$/i.test(text);
const isDate = (text: string): boolean =>
  ORDERS.some((order) => readDate(YEARLESS.test(text) ? `${text} 2028` : text, { order }).ok);
const isSerial = (text: string): boolean => /^[45]\d{4}(?:\.\d+)?$/.test(text);
const isDays = (text: string, heading: string): boolean =>
  /^\d{1,3} ?days?$/i.test(text) || (/^[1-9]\d?$/.test(text) && /day|period|contingen/i.test(heading));

/** "Title" and "Earnest money" name a deadline only when their cells are days. */
function asDeadline({ heading, target }: Column, cells: readonly string[]): Partial<Column> | undefined {
  if (heading === ROW_HEADINGS.other_deadlines) return { target: 'other_deadlines' };
  const meaning = holdsDates(target) ? undefined : deadlineNamedBy(heading);
  if (!meaning) return undefined;
  // $45,000 looks like a day to a spreadsheet.
  const mayBeMoney =
    !/date|deadline|ends?\b/i.test(heading) &&
    !/^(?:inspection|option|(?:final )?walk\W?through)$/i.test(heading);
  const days = cells.filter(
    (text) =>
      (text !== '0' && isDate(text)) ||
      (isSerial(text) && (!mayBeMoney || (meaning.isPlain && !text.endsWith('00')))) ||
      (meaning.field && isDays(text, heading)),
  );
  const isNamedOutright = meaning.field && meaning.isPlain && !cells.some(isAmount);
  const holdsDays = target ? days.length > cells.length / 2 : days.length > 0 || isNamedOutright;
  const rank = meaning.isRevised ? 0 : meaning.isPlain ? 1 : 2;
  return holdsDays ? { target: meaning.field ?? 'other_deadlines', rank } : undefined;
}

/** A second column on one subject, as Inspection Date beside Inspection Deadline, is a date of its own. */
function keepOneColumnEach(deadlines: readonly Column[]): void {
  const taken = new Set<Target | null>();
  for (const column of deadlines.filter(({ rank }) => rank > 0).sort((one, other) => one.rank - other.rank)) {
    if (taken.has(column.target)) column.target = 'other_deadlines';
    taken.add(column.target);
  }
}

const isOfStreet = (column?: Column): boolean =>
  column?.target === 'address' || column?.target?.startsWith('street_') === true;

/** By its cells and where it stands: N and S just before the street's name are its direction. */
function asStreetPart(
  { index, heading }: Column,
  cells: readonly string[],
  columns: readonly Column[],
): Target | undefined {
  const has = (target: Target): Column | undefined => columns.find((column) => column.target === target);
  const name = has('street_name') ?? (has('street_number') && has('address'));
  if (!name || !(isOfStreet(columns[index - 1]) || isOfStreet(columns[index + 1]))) return undefined;
  let part: Target | undefined;
  if (cells.every(isDirection)) part = index < name.index ? 'street_prefix' : 'street_direction';
  else if (cells.every(isSuffix)) part = 'street_suffix';
  else if (index < name.index && /^(?:#|no\.?|num|number)$/i.test(heading)) part = 'street_number';
  return part && !has(part) ? part : undefined;
}

const namesStreetPart =
  anyOf(`street st str road house hse dir direction* compass quadrant prefix pfx suffix sfx
  fraction* modifier bldg building`);
const namesSomethingElse =
  anyOf(`mail* forward* buyer* seller* owner* agent* office* lender* title cross faces
  area size sq* style front* surface park* open feature* year total`);

/** Whether an address that is put together from parts might lack something without this column. */
function mayBeStreetPart(
  { index, heading }: Column,
  cells: readonly string[],
  columns: readonly Column[],
): boolean {
  const parts = columns.filter(({ target }) => target?.startsWith('street_'));
  const words = wordsOf(heading);
  if (parts.length === 0 || cells.some((text) => text.length > 12) || words.some(namesSomethingElse))
    return false;
  const [first, last] = [parts[0]?.index ?? 0, parts.at(-1)?.index ?? 0];
  const isAmong = index > first && index < last && last - first < 8;
  const mayBeEnd = index === last + 1 && cells.some((text) => isSuffix(text) || isDirection(text));
  const lacksNumber = !parts.some(({ target }) => target === 'street_number');
  const mayBeNumber = lacksNumber && index === first - 1 && cells.every((text) => /^\d/.test(text));
  return isAmong || mayBeEnd || mayBeNumber || words.some(namesStreetPart);
}

// "Paid by" holds buyer and seller too, and "Loan status" holds Pending.
const namesClient = anyOf('client customer agency we our for working with is buy* sell* or list* b s l');
const namesDeal = anyOf('deal contract transaction file sale escrow state progress where it is at now');
const isEnding = (text: string): boolean =>
  /^(?:cancel|terminat|fell|closed|sold)/i.test(text) && readPlainStatus(text).ok;

/** A column of nothing but sides or statuses is that, though its heading is not known. */
function asKeyword(
  { heading }: Column,
  cells: readonly string[],
  columns: readonly Column[],
): Target | undefined {
  const lacks = (target: Target): boolean => !columns.some((column) => column.target === target);
  const words = wordsOf(heading);
  if (lacks('side') && words.every(namesClient) && cells.every((text) => readSide(text).ok)) return 'side';
  const mayBeStatus = words.every(namesDeal) || (cells.some(isEnding) && !deadlineNamedBy(heading));
  const isStatus = lacks('contract_status') && mayBeStatus && cells.every((text) => readStatus(text).ok);
  return isStatus ? 'contract_status' : undefined;
}

/** Matches the columns whose headings alone do not say what they hold. Those in `chosen` are the user's. */
export function matchByCells(
  matched: readonly Column[],
  rows: readonly SheetRow[],
  chosen: ReadonlyMap<number, unknown> = new Map(),
): Column[] {
  const columns = matched.map((column) => ({ ...column }));
  const open = columns.filter(({ index }) => !chosen.has(index));
  const cellsOf = new Map(open.map((column) => [column, filledCells(rows, column)]));
  const deadlines: Column[] = [];
  for (const [column, cells] of cellsOf) {
    const deadline = asDeadline(column, cells);
    if (deadline) deadlines.push(Object.assign(column, deadline));
    if (cells.length === 0) continue;
    // Beside a street's name, a bare Type holds St and Ave.
    if (column.target === 'deal_kind') column.target = asStreetPart(column, cells, columns) ?? column.target;
    if (column.target) continue;
    column.target = asStreetPart(column, cells, columns) ?? asKeyword(column, cells, columns) ?? null;
    column.rank = LAST_RANK;
  }
  keepOneColumnEach(deadlines);
  for (const [column, cells] of cellsOf)
    column.undecided = !column.target && cells.length > 0 && mayBeStreetPart(column, cells, columns);
  return columns;
}
