import { findHeadingRow } from '../heading-row.ts';
import { rowReader } from '../read-row.ts';
import { tableOf } from '../table.ts';

export const DEAL = {
  Address: '4120 E Sample Rd',
  City: 'Phoenix',
  State: 'AZ',
  ZIP: '85018',
  Accepted: '2027-01-04',
  COE: '2027-02-05',
};

/** `lines` are rows of cells, or text with `|` between the cells. */
export function matchCells(lines, matching?) {
  const rows = lines.map((cells, index) => ({
    line: index + 1,
    cells: typeof cells === 'string' ? cells.split('|') : cells,
  }));
  return tableOf({ rows, serials: 1900, canShift: true }, findHeadingRow(rows), matching);
}

export function readCells(lines, { matching, today = '2027-03-10', ...defaults } = {}) {
  const { table } = matchCells(lines, { ...matching, today });
  return { table, rows: table.rows.map(rowReader(table, { today, ...defaults })) };
}

/** One row, by heading. A heading set to undefined is left out. */
export function readDeal(cells, defaults?) {
  const entries = Object.entries(cells).filter(([, text]) => text !== undefined);
  return readCells([entries.map(([heading]) => heading), entries.map(([, text]) => text)], defaults).rows[0];
}
