import type { CalendarDate } from '../calendar/dates.ts';
import type { ContractStatus } from '../contracts/contract.ts';
import { filledCells } from './cell-kinds.ts';
import { readDateIn } from './read-dates.ts';
import { readStatus } from './read-status.ts';
import type { SheetRow } from './sheet.ts';
import type { Column, Table } from './table.ts';

const CHOSEN_RANK = -1;

function statusIn(row: SheetRow, { columns }: Table): ContractStatus | undefined {
  const textsUnder = (target: Column['target']): string[] =>
    columns.filter((column) => column.target === target).flatMap((column) => filledCells([row], column));
  const [stated] = textsUnder('contract_status')
    .map(readStatus)
    .flatMap((reading) => (reading.ok ? (reading.value ?? []) : []));
  return stated ?? (textsUnder('cancellation_reason').length > 0 ? 'Cancelled' : undefined);
}

function settled(column: Column, table: Table, today: CalendarDate | undefined): Column {
  const isTermination = /termination/i.test(column.heading);
  if (!isTermination && /cancell?ed|terminated|fell|dead/i.test(column.heading)) return column;
  const notCancelled = table.rows.flatMap((row) => {
    const reading = readDateIn(column, filledCells([row], column)[0] ?? '', table);
    const status = statusIn(row, table);
    return reading.ok && reading.value && status !== 'Cancelled'
      ? { isAhead: today !== undefined && reading.value > today, status }
      : [];
  });
  if (isTermination && notCancelled.some(({ isAhead, status }) => isAhead || status))
    return { ...column, target: 'other_deadlines' };
  const mayBeDeadline = isTermination || notCancelled.some(({ isAhead }) => isAhead);
  return mayBeDeadline && notCancelled.some(({ isAhead, status }) => !isAhead && !status)
    ? { ...column, target: null, undecided: 'ending' }
    : column;
}

/** A Termination Date is when a deal ended, or the deadline to end it. The column or the user decides. */
export function withTerminations(table: Table, today: CalendarDate | undefined): Table {
  const columns = table.columns.map((column) =>
    column.target === 'cancelled_on' && column.rank !== CHOSEN_RANK ? settled(column, table, today) : column,
  );
  return { ...table, columns };
}
