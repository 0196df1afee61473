import { holdsDates, type Match, matchHeading } from './headings.ts';
import { amongNeighbours } from './neighbours.ts';
import type { SheetRow } from './sheet.ts';

export interface HeadingRow {
  /** The index among the sheet's rows. */
  index: number;
  headings: string[];
  matches: (Match | undefined)[];
  /** How many different fields it names. */
  known: number;
}

export const ROWS_SEARCHED = 50;

const HAS_DATE = /\d[/.-]\d+[/.-]\d|[a-z]{3}.*\b\d{4}$|^[3-7]\d{4}$/i;
const looksLikeData = ({ cells }: SheetRow): boolean =>
  cells.some((cell) => cell.length < 50 && HAS_DATE.test(cell.trim()));

const filledCells = (row: SheetRow): number => row.cells.filter((cell) => cell.trim() !== '').length;

export function countKnown(matches: readonly (Match | undefined)[]): number {
  return new Set(matches.flatMap((match) => match?.target ?? [])).size;
}

function asHeadings(rows: readonly SheetRow[], index: number): HeadingRow {
  const [row, above] = [rows[index], rows[index - 1]];
  const isGrouped = row && above?.line === row.line - 1 && filledCells(above) > 1 && !looksLikeData(above);
  const groups = isGrouped ? above.cells : [];
  let group = '';
  const named = (row?.cells ?? []).map((cell, column) => {
    const own = groups[column]?.trim() ?? '';
    // A merged cell holds its text in its first column, or its top row.
    group = own || group;
    const heading = cell.trim() || own;
    const match = cell.trim() ? matchHeading(heading, group) : matchHeading(own);
    const needsGroup =
      cell.trim() && group && (match?.target !== matchHeading(heading)?.target || (own && !match));
    return { heading: needsGroup ? `${group} / ${heading}` : heading, match };
  });
  const headings = named.map(({ heading }) => heading);
  const matches = amongNeighbours(
    headings,
    named.map(({ match }) => match),
  );
  return { index, headings, matches, known: countKnown(matches) };
}

/** The row near the top that names the most fields. Titles and export details may come before it. */
export function findHeadingRow(rows: readonly SheetRow[]): HeadingRow | undefined {
  let best: HeadingRow | undefined;
  for (const [index, row] of rows.slice(0, ROWS_SEARCHED).entries()) {
    if (best && best.known > 2 && looksLikeData(row)) break;
    if (!row.cells.some((cell) => matchHeading(cell)) && looksLikeData(row)) continue;
    const candidate = asHeadings(rows, index);
    if (candidate.known > (best?.known ?? 1)) best = candidate;
  }
  return best;
}

/** Whether the headings are those of a list of deals, and not of a summary or a page of notes. */
export function listsDeals({ matches }: HeadingRow): boolean {
  const targets = matches.flatMap((match) => match?.target ?? []);
  return targets.some(holdsDates) && (targets.includes('address') || targets.includes('street_name'));
}

/** For mapping by hand: the first full row, unless it is data, in which case there are no headings. */
export function assumeHeadingRow(rows: readonly SheetRow[]): HeadingRow {
  const top = rows.slice(0, ROWS_SEARCHED);
  const widest = Math.max(...top.map(filledCells));
  const index = top.findIndex((row) => filledCells(row) > widest / 2);
  const first = top[index];
  if (first && !looksLikeData(first)) return asHeadings(rows, index);
  const width = Math.max(...top.map(({ cells }) => cells.length));
  return { index: index - 1, headings: Array<string>(width).fill(''), matches: [], known: 0 };
}
