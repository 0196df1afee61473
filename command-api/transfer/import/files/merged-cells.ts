import type { SheetRow } from '#domain/transfer/sheet.ts';
import { unpacksTooLarge } from './workbook-parts.ts';

// A tiny file can declare a merge of any height, so limit the rows visited plus the text copied.
const MAX_COPIED = 2_000_000;

/** 0 for A7, and 27 for AB7. */
export function columnOf(reference: string): number {
  const letters = /^[A-Z]{0,4}/.exec(reference.toUpperCase())?.[0] ?? '';
  return [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

/**
 * A cell merged down several rows, such as one status beside three deals, is stored only in the first.
 * Returns a function that takes a range such as `D2:D4` and copies the value down.
 */
export function mergeFiller(rows: readonly SheetRow[]): (range: string) => void {
  const cellsAt = new Map(rows.map(({ line, cells }) => [line, cells]));
  const lastLine = rows.at(-1)?.line ?? 0;
  let copied = 0;
  return (range) => {
    const [, first, last] = /^[A-Z]+(\d+):[A-Z]+(\d+)$/i.exec(range) ?? [];
    const column = columnOf(range);
    const text = cellsAt.get(Number(first))?.[column];
    if (!text) return;
    for (let line = Number(first) + 1; line <= Math.min(Number(last), lastLine); line++) {
      const cells = cellsAt.get(line);
      copied += cells ? text.length + Math.max(column - cells.length, 0) : 1;
      if (copied > MAX_COPIED) throw unpacksTooLarge();
      if (!cells) continue;
      while (cells.length < column) cells.push('');
      cells[column] ||= text;
    }
  };
}
