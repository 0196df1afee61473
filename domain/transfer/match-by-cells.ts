import { AddressColumns } from './address-columns.ts';
import { filledCells } from './cell-kinds.ts';
import { asDeadline, asExtension, keepOneColumnEach, mayBeDeadline } from './deadline-columns.ts';
import { deadlineNamedBy } from './deadlines.ts';
import { readSide } from './deal-kind.ts';
import type { Target } from './headings.ts';
import { readPlainStatus } from './keywords.ts';
import { readStatus } from './read-status.ts';
import type { SheetRow } from './sheet.ts';
import type { Column, Matching } from './table.ts';
import { anyOf, wordsOf } from './words.ts';

const LAST_RANK = 1_000_000;

// The heading must name a client, because "Paid by" also holds buyer and seller.
const namesClient = anyOf('client customer agency we our for working with is buy* sell* or list* b s l');
const namesDeal = anyOf('deal contract transaction file sale escrow state progress where it is at now');
const isEnding = (text: string): boolean =>
  /^(?:cancel|terminat|fell|closed|sold)/i.test(text) && readPlainStatus(text).ok;

/** Matches a column that holds only sides or only statuses, even if its heading is unknown. */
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

const isNote = anyOf('note notes comment* remark* memo');
const describesNote = anyOf(
  'internal private team office agent tc my our deal file transaction general additional other misc and 1 2 3',
);

function asNote({ heading }: Column): Target | undefined {
  const words = wordsOf(heading);
  return words.some(isNote) && words.every((word) => isNote(word) || describesNote(word))
    ? 'internal_note'
    : undefined;
}

const isClient = anyOf('client clients customer customers');
const isClientFiller = anyOf('our my primary s 1');
const CLIENT_PARTS: [Target, RegExp][] = [
  ['client_name', /^(?:(?:full )?names?)?$/],
  ['client_first_name', /^first(?: name)?$/],
  ['client_last_name', /^last(?: name)?$/],
  ['client_email', /^e ?mails?(?: address)?$/],
  ['client_phone', /^(?:(?:cell|mobile)(?: phone)?|phone|tel|telephone)(?: number)?$/],
];

/** A bare Email or Phone after Client is the client's too. */
function asClient({ index, heading }: Column, columns: readonly Column[]): Target | undefined {
  const words = wordsOf(heading);
  const rest = words.filter((word) => !isClient(word) && !isClientFiller(word)).join(' ');
  const [part] = CLIENT_PARTS.find(([, pattern]) => pattern.test(rest)) ?? [];
  const continues = part !== 'client_name' && columns[index - 1]?.target?.startsWith('client_');
  return words.some(isClient) || continues ? part : undefined;
}

/** Matches the columns whose headings alone do not say what they hold. The user's choices stay. */
export function matchByCells(
  matched: readonly Column[],
  rows: readonly SheetRow[],
  { targets: chosen, today }: Matching,
): Column[] {
  const columns = matched.map((column) => ({ ...column }));
  const filled = columns.map((column) => filledCells(rows, column));
  const cellsOf = ({ index }: Column): string[] => filled[index] ?? [];
  const address = new AddressColumns(columns, cellsOf);
  const open = columns.filter(({ index }) => !chosen?.has(index));
  const deadlines: Column[] = [];
  for (const column of open) {
    const cells = cellsOf(column);
    const deadline = asDeadline(column, cells);
    if (deadline) deadlines.push(Object.assign(column, deadline));
    // A subdivision has numbered phases too.
    if (/^phase$/i.test(column.heading) && cells.every((text) => /^\d+[a-z]?$/i.test(text)))
      column.target = null;
    if (cells.length === 0) column.target ??= asClient(column, columns) ?? asNote(column) ?? null;
    else if (column.target) column.target = address.correctionOf(column) ?? column.target;
    else {
      const part = address.partIn(column) ?? asKeyword(column, cells, columns);
      column.target = part ?? asClient(column, columns) ?? asNote(column) ?? null;
      column.rank = LAST_RANK;
    }
  }
  keepOneColumnEach(deadlines);
  for (const column of open.filter(({ target }) => !target)) {
    Object.assign(column, asExtension(column, columns, rows));
    if (column.target) continue;
    if (address.mayBePart(column)) column.undecided = 'address';
    else if (mayBeDeadline(column, cellsOf(column), today)) column.target = 'possible_deadlines';
  }
  for (const column of columns) column.tellsApart = !column.target && address.mayTellApart(column);
  return columns;
}
