import type { RowDates } from './read-dates.ts';
import type { PropertyReading } from './read-property.ts';
import type { Cell, RowReading } from './row-reading.ts';
import { keysOf } from './same-deal.ts';

type Guard = (row: RowReading, line: number, reading: PropertyReading & RowDates) => void;

const lacks = (cells: readonly Cell[], { column, text }: Cell): boolean =>
  !cells.some((other) => other.column === column && other.text.toLowerCase() === text.toLowerCase());

/** Two rows with one address that differ in a nearby column may be two homes, so the second is refused. */
export function lookAlikeGuard(): Guard {
  const seen = new Map<string, { line: number; cells: Cell[] }>();
  return (row, line, { address, apartment, city, zipcode, contract_acceptance_date }) => {
    if (!row.columns.get(null)?.some(({ tellsApart }) => tellsApart)) return;
    if (!address || !city || !zipcode || !contract_acceptance_date) return;
    const cells = row.unmatchedCells(({ tellsApart }) => tellsApart);
    const keys = keysOf({ address, apartment, city, zipcode, contract_acceptance_date });
    const earlier = keys.map((key) => seen.get(key)).find(Boolean);
    if (!earlier) {
      for (const key of keys) seen.set(key, { line, cells });
      return;
    }
    const differing =
      cells.find((cell) => lacks(earlier.cells, cell)) ?? earlier.cells.find((cell) => lacks(cells, cell));
    if (!differing) return;
    const heading = differing.column.heading || `Column ${differing.column.index + 1}`;
    row.refuse(
      'address',
      `Address: it reads as that of row ${earlier.line}, but the two differ under “${heading}”. Match that column, or edit the address`,
    );
  };
}
