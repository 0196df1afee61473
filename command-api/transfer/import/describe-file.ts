import { unguardText } from '#domain/input/spreadsheet-text.ts';
import { holdsDates, holdsDeadlines, isInThousands, TITLES_HEADING } from '#domain/transfer/headings.ts';
import { readDateIn } from '#domain/transfer/read-dates.ts';
import { readStatus } from '#domain/transfer/read-status.ts';
import type { Column, Table } from '#domain/transfer/table.ts';
import type { Cell } from '../../http/csv.ts';
import type { ReadFile } from './files/read-file.ts';
import type { FileReply, ImportRow } from './schemas.ts';

const SHOWN_LENGTH = 120;
const PASSED_OVER_SHOWN = 100;

const shortened = (text: string): string => text.trim().slice(0, SHOWN_LENGTH);
const quoted = (names: readonly string[]): string => names.map((name) => `“${shortened(name)}”`).join(', ');
const headingsOf = (columns: readonly Column[]): string => quoted(columns.map(({ heading }) => heading));

const DOUBTS = {
  address: 'may be part of the address',
  ending: "may be a deadline or a deal's end",
};

const LIKE_A_SALE_PRICE = /^(?!.*(?:list|ask|orig)).*(?:price|volume)/i;

const OF_A_LISTING = /^sold$|list(?:ing)? ?date|expir/i;
const LIST_PRICE = /(?:list|ask).*price/i;

/** Whether a plain "Price" may be the list price: the sheet has listings, and no list price column. */
function mayReadListPrice({ columns }: Table): boolean {
  const has = (pattern: RegExp): boolean => columns.some(({ heading }) => pattern.test(shortened(heading)));
  const isBare = columns.some(({ heading, target }) => target === 'sale_price' && /^price$/i.test(heading));
  return isBare && has(OF_A_LISTING) && !has(LIST_PRICE);
}

/** Unmapped columns that mention cancellations. Ignoring one would import dead deals as open or closed. */
function tellOfCancellations({ columns, rows }: Table): Column[] {
  if (columns.some(({ target, heading }) => target === 'contract_status' && heading !== TITLES_HEADING))
    return [];
  const top = rows.slice(0, 200);
  const isCancelled = (cell = ''): boolean => /^(?:cancel|terminat|fell)/i.test(cell) && readStatus(cell).ok;
  return columns.filter(
    ({ index, heading, target }) =>
      (!target || target === 'internal_note') &&
      heading !== TITLES_HEADING &&
      top.some(({ cells }) => isCancelled(cells[index])),
  );
}

function notesOn({ table, sheet, sheets }: ReadFile, agents: readonly string[]): string[] {
  const assumed = table.columns.filter(({ orderAssumed }) => orderAssumed);
  const dayFirst = table.columns.filter(({ order, orderAssumed }) => order === 'day-first' && !orderAssumed);
  const others = sheets.filter((name) => name !== sheet);
  const hasPrice = table.columns.some(({ target }) => target === 'sale_price');
  const prices = table.columns.filter(
    ({ heading, target }) => !target && LIKE_A_SALE_PRICE.test(shortened(heading)),
  );
  const titles = table.columns.find(({ heading, target }) => target && heading === TITLES_HEADING);
  const endsByTitle =
    titles && table.rows.some(({ cells }) => /Closed|Cancelled/.test(cells[titles.index] ?? ''));
  const inThousands = table.columns.filter(
    ({ heading, target }) =>
      (target === 'sale_price' || target === 'earnest_money') && isInThousands(heading),
  );
  const cancellations = tellOfCancellations(table);
  return [
    cancellations.length > 0 &&
      `${headingsOf(cancellations)} says that a deal was cancelled, but is not read as its status. Match it to Status under Columns, or edit the row.`,
    inThousands.length > 0 &&
      `${headingsOf(inThousands)} is read in thousands of dollars, so 450 is $450,000.`,
    mayReadListPrice(table) &&
      '“Price” is read as the sale price. If it holds the list price, set it to Not imported.',
    endsByTitle === true &&
      `Some rows come in as closed or cancelled because of the title over them, or the sheet's name. If that is wrong, set ${quoted([TITLES_HEADING])} to Not imported.`,
    !hasPrice &&
      prices.length > 0 &&
      `No column is read as the sale price. If ${headingsOf(prices)} holds it in dollars, match it under Columns.`,
    table.rows.length === 0 && 'The file has headings, but no contracts under them.',
    ...Object.entries(DOUBTS).map(([kind, doubt]) => {
      const undecided = table.columns.filter((column) => column.undecided === kind);
      return undecided.length > 0 && `${headingsOf(undecided)} ${doubt}. Say under Columns what it holds.`;
    }),
    agents.length > 1 &&
      'The file names several agents. Every row that is imported goes to the one chosen under Settings.',
    others.length > 0 &&
      `Only the sheet ${quoted([sheet ?? ''])} is read. The workbook also has ${quoted(others)}.`,
    assumed.length > 0 &&
      dayFirst.length > 0 &&
      `Check the dates: ${headingsOf(dayFirst)} has the day first, but ${headingsOf(assumed)} does not show its order and is read ${assumed[0]?.order?.replace('-', ' ')}.`,
  ].filter((note) => note !== false);
}

export function describeFile(
  file: ReadFile,
  agents: readonly string[] = [],
): Omit<FileReply, 'rows' | 'imported' | 'own_agents'> {
  const { columns, rows, passedOver } = file.table;
  const top = rows.slice(0, 100);
  return {
    columns: columns.map(({ index, heading, target, order, orderAssumed, undecided }) => ({
      heading: shortened(heading),
      example: shortened(top.find(({ cells }) => cells[index]?.trim())?.cells[index] ?? '') || null,
      field: target,
      undecided: undecided !== undefined,
      doubt: undecided ? `It ${DOUBTS[undecided]}` : null,
      date_order: order,
      date_order_assumed: orderAssumed,
    })),
    passed_over: passedOver
      .slice(0, PASSED_OVER_SHOWN)
      .map(({ line, cells }) => ({ line, text: shortened(cells.map(shortened).filter(Boolean).join(', ')) })),
    sheet: file.sheet,
    sheets: file.sheets,
    encoding: file.encoding,
    notes: notesOn(file, agents),
  };
}

export type RefusedRow = Pick<ImportRow, 'line' | 'errors'>;

/** The refused rows as the file had them, each preceded by its reason, ready to fix and import again. */
export function refusedRows(table: Table, refused: readonly RefusedRow[]): Cell[][] {
  const cellsAt = new Map(table.rows.map(({ line, cells }) => [line, cells]));

  // Write dates as ISO: a few rows alone may not reveal the day/month order or the workbook's date system.
  function portable(cell: string, index: number): string {
    const column = table.columns[index];
    const date =
      column && (holdsDates(column.target) || (holdsDeadlines(column.target) && !cell.includes(':')))
        ? readDateIn(column, cell, table)
        : undefined;
    return (date?.ok && date.value) || unguardText(cell);
  }

  return [
    ['Row', 'Why it was refused', ...table.columns.map(({ heading }) => heading)],
    ...refused.map(({ line, errors }) => [
      line,
      errors.map(({ message }) => message).join('; '),
      ...(cellsAt.get(line) ?? []).map(portable),
    ]),
  ];
}
