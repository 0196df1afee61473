import { addDays, type CalendarDate } from '../calendar/dates.ts';
import type { Cancellation } from '../contracts/cancellation.ts';
import { COLUMN_HEADINGS } from '../contracts/columns.ts';
import type { ContractStatus } from '../contracts/contract.ts';
import { dependsOnOrder, orderProvedBy, readDate } from '../input/read/date.ts';
import { NOTHING, type Reading, unreadable } from '../input/read/reading.ts';
import { note } from '../input/text.ts';
import { readCancellationReason, readEarnestMoneyOutcome, readYesOrNo } from './keywords.ts';
import { readStatus } from './read-status.ts';
import type { CellParser, RowReading } from './row-reading.ts';
import type { Column, Table } from './table.ts';

/** How a deal ended, as far as its row says. */
interface Ending {
  contract_status: ContractStatus | null;
  closed_on: CalendarDate | null;
  cancelled_on: CalendarDate | null;
  /** One of the usual reasons, or the row's own words. */
  cancellation_reason: string | null;
  earnest_money_outcome: Cancellation['earnestMoney'] | null;
}

export interface RowDates extends Ending {
  contract_acceptance_date: CalendarDate | null;
  closing_date: CalendarDate | null;
}

const reasonText = note(COLUMN_HEADINGS.cancellation_reason);

export function readDateIn({ order }: Column, text: string, { serials }: Table): Reading<CalendarDate> {
  if (order !== 'mixed') return readDate(text, { serials, ...(order && { order }) });
  const proved = orderProvedBy(text);
  return !proved && dependsOnOrder(text)
    ? unreadable(
        text,
        'can be read two ways, since its column has dates in both orders. Write its month in words',
      )
    : readDate(text, { serials, ...(proved && { order: proved }) });
}

function readReason(row: RowReading): string | null {
  const text = row.text('cancellation_reason');
  const usual = readCancellationReason(text);
  if (usual.ok) return usual.value;
  const { data } = reasonText.safeParse(text);
  return data ?? row.leaveOut(COLUMN_HEADINGS.cancellation_reason, text, 'it cannot be stored whole');
}

function tickedStatus(row: RowReading): ContractStatus | null {
  const [closed, cancelled] = (['closed_on', 'cancelled_on'] as const).map((field) => {
    const reading = readYesOrNo(row.text(field));
    return reading.ok ? reading.value : null;
  });
  if (cancelled === 'yes') return 'Cancelled';
  return closed ? (closed === 'yes' ? 'Closed' : 'Pending') : null;
}

/** Falls back to a second status column if the first cannot be read. */
function statedStatus(row: RowReading): ContractStatus | null {
  return row.value('contract_status', (text) => {
    const reading = readStatus(text);
    return reading.ok ? reading : NOTHING;
  });
}

function refuseUndecided(row: RowReading): void {
  const [cell] = row.unmatchedCells(({ undecided }) => undecided === 'ending');
  if (cell)
    row.refuse(
      'contract_status',
      `Status: “${cell.column.heading}” has ${cell.text.slice(0, 50)}, which may be the day that the deal ended, or only a deadline. Match that column to Cancelled on, or to a deadline`,
    );
}

/** The two key dates, and how the deal ended. `stillAhead` is a "termination date" that can only be a deadline. */
export function readDates(
  row: RowReading,
  table: Table,
  today: CalendarDate,
): { dates: RowDates; stillAhead: CalendarDate | null } {
  const readDay: CellParser<CalendarDate> = (text, column) => readDateIn(column, text, table);
  // Under Closed and Cancelled, some sheets have the day and others a tick.
  const readEnd: CellParser<CalendarDate> = (text, column) =>
    readYesOrNo(text).ok ? NOTHING : readDay(text, column);
  const accepted = row.value('contract_acceptance_date', readDay);
  const closing = row.value('closing_date', readDay);
  refuseUndecided(row);
  const stated = statedStatus(row);
  const closed = stated && closing ? row.optional('closed_on', readEnd) : row.value('closed_on', readEnd);
  const ended = stated ? row.optional('cancelled_on', readEnd) : row.value('cancelled_on', readEnd);
  const stillAhead = stated !== 'Cancelled' && ended && ended > today ? ended : null;
  const cancelled = stillAhead ? null : ended;
  const closedBefore = closed !== null && closed <= today;
  const shown = cancelled ? 'Cancelled' : (tickedStatus(row) ?? (closedBefore ? 'Closed' : null));
  // A status that cannot be read, such as Archived, is needed only where nothing else says that the deal ended.
  const status =
    stated ?? (shown === 'Pending' ? null : shown) ?? row.value('contract_status', readStatus) ?? shown;

  // A sale that has closed stays Pending while other steps are open, and our own export says so.
  const hasClosed = status === 'Closed' || (status === 'Pending' && closedBefore);
  if (status === 'Pending' && (cancelled ?? (closing && !hasClosed && closed)))
    row.notes.push('Its status is Pending, so the day that it closed or was cancelled is left out');
  if (status === 'Closed' && (closed ?? closing ?? today) > today)
    row.notes.push('It is marked as closed on a day that is still to come');
  const isCancelled = status === 'Cancelled';
  if (isCancelled && cancelled && cancelled > today)
    row.notes.push('It is marked as cancelled on a day that is still to come');
  if (accepted && closing && closing > addDays(accepted, 365))
    row.notes.push('It closes more than a year after acceptance. Check the years');
  const dates = {
    contract_acceptance_date: accepted,
    // A single date is taken as the due date. It does not show that the closing was on time.
    closing_date: closing ?? (row.typed.closing_date ? null : closed),
    contract_status: status,
    closed_on: hasClosed && closing ? closed : null,
    cancelled_on: isCancelled ? cancelled : null,
    cancellation_reason: isCancelled ? readReason(row) : null,
    earnest_money_outcome: isCancelled
      ? row.optional('earnest_money_outcome', readEarnestMoneyOutcome)
      : null,
  };
  return { dates, stillAhead };
}
