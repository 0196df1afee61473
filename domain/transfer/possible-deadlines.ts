import { addDays, type CalendarDate } from '../calendar/dates.ts';
import { MAX_NOTE_LENGTH } from '../input/text.ts';
import { ROW_HEADINGS } from './columns.ts';
import { readYesOrNo } from './keywords.ts';
import { type RowDates, readDateIn } from './read-dates.ts';
import { MAX_TITLE, titleOf, withYear } from './read-deadlines.ts';
import type { Cell, RowReading } from './row-reading.ts';
import type { Table } from './table.ts';

const LONGEST_EXTENSION_DAYS = 120;
const MAX_LINES = Math.floor(MAX_NOTE_LENGTH / (MAX_TITLE + 1));

/** The cells of an open deal that may be deadlines still to come, though no step is known for them. */
export function readPossibleDeadlines(
  row: RowReading,
  table: Table,
  dates: RowDates,
  today: CalendarDate,
): string | null {
  const { closing_date: closing, contract_status: status } = dates;
  if (!closing || status === 'Closed' || status === 'Cancelled') return null;

  function mayBeAhead({ text, column }: Cell, closing: CalendarDate): boolean {
    const tick = readYesOrNo(text);
    if (tick.ok && tick.value === 'no') return false;
    const reading = readDateIn(column, text, table);
    const day = reading.ok ? reading.value : withYear(text, column, table, dates);
    if (day === null) return false;
    // The property's date may be one day behind.
    if (day !== undefined && day < addDays(today, -1)) return false;
    return (day ?? today) <= addDays(closing, LONGEST_EXTENSION_DAYS);
  }

  const lines = row.cells('possible_deadlines').flatMap((cell) => {
    const { text, column } = cell;
    if (column.heading === ROW_HEADINGS.possible_deadlines) return text.split(/[\r\n]+/).map(titleOf);
    const heading = titleOf(column.heading || `Column ${column.index + 1}`).replaceAll(': ', ' ');
    return mayBeAhead(cell, closing) ? titleOf(`${heading}: ${text}`) : [];
  });
  for (const line of lines)
    row.notes.push(
      `“${line}” may be a deadline, but dates no step. Match its column, or set it to Not imported`,
    );
  return lines.slice(0, MAX_LINES).join('\n') || null;
}

export const possibleTitlesOf = (lines: string | null): string[] =>
  lines?.split('\n').map((line) => line.replace(/: .*/, '')) ?? [];
