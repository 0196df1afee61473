import { addDays, type CalendarDate } from '../calendar/dates.ts';
import type { Cancellation } from '../contract/cancellation.ts';
import type { ContractStatus } from '../contract/contract.ts';
import { type NewContract, newContractInput } from '../contract/input.ts';
import { EDITABLE_CARDS, type PartyField, type Side } from '../contract/party.ts';
import { dependsOnOrder, orderProvedBy, readDate } from '../input/read/date.ts';
import { readEmail } from '../input/read/email.ts';
import { phonesIn, readPhone } from '../input/read/phone.ts';
import { readPrice } from '../input/read/price.ts';
import { NOTHING, type Reading, unreadable } from '../input/read/reading.ts';
import { note } from '../input/text.ts';
import { formatDollars } from '../money.ts';
import type { TimeZone } from '../places/time-zones.ts';
import type { Financing } from '../plans/plan.ts';
import { COLUMN_FIELDS, COLUMN_HEADINGS, type ColumnField } from './columns.ts';
import { isInThousands, type Target } from './headings.ts';
import {
  readCancellationReason,
  readEarnestMoneyOutcome,
  readFinancing,
  readSide,
  readStatus,
  readTimeZone,
  readYesOrNo,
} from './keywords.ts';
import { type PropertyReading, readProperty } from './read-property.ts';
import { RowReading, readText } from './row-reading.ts';
import type { SheetRow } from './sheet.ts';
import type { Column, Table } from './table.ts';

/** How a deal ended, as far as its row says. */
export interface Ending {
  contract_status: ContractStatus | null;
  closed_on: CalendarDate | null;
  cancelled_on: CalendarDate | null;
  /** One of the usual reasons, or the row's own words. */
  cancellation_reason: string | null;
  earnest_money_outcome: Cancellation['earnestMoney'] | null;
}

/** A row in the API's names and units. What is empty or cannot be read is null. */
export interface RowContract extends PropertyReading, Ending, Record<PartyField, string | null> {
  time_zone: TimeZone | null;
  side: Side | null;
  contract_acceptance_date: CalendarDate | null;
  closing_date: CalendarDate | null;
  sale_price: number | null;
  earnest_money: number | null;
  mls_number: string | null;
  escrow_number: string | null;
  financing: Financing | null;
  hoa: boolean | null;
}

export interface ReadRow extends Pick<RowReading, 'errors' | 'notes' | 'typed'> {
  line: number;
  contract: RowContract;
  /** Absent when the row has errors. */
  input?: NewContract;
}

/** What stands in where a row is silent. */
export interface RowDefaults {
  state?: string | null | undefined;
  side?: Side | null | undefined;
  today: CalendarDate;
}

const REQUIRED = ['address', 'city', 'state', 'zipcode', 'contract_acceptance_date', 'closing_date'] as const;
const SHIFTED =
  'The row has more cells than there are headings, or a price cut in two, so its values may be in the wrong columns. A comma in a value needs quotation marks around that value';
const SCIENTIFIC = /^\d\.(\d+)e\+(\d+)$/i;
const LOWEST_LIKELY_PRICE = 1000;
const MOST_LIKELY_THOUSANDS = 20_000;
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

/** An amount with a unit of its own, such as 1.2M, means what it says. */
function readThousands(text: string): Reading<number> {
  const scaled = readDollars(`${text}k`);
  if (!scaled.ok) return readDollars(text);
  return (scaled.value ?? 0) < MOST_LIKELY_THOUSANDS * 1000
    ? scaled
    : unreadable(text, 'may be in dollars, though its heading says thousands. Write it as 450k or 25M');
}

const readAmount = (text: string, { heading }: Column): Reading<number> =>
  isInThousands(heading) ? readThousands(text) : readDollars(text);

function readDollars(text: string): Reading<number> {
  // 4.50000E+05 has all of its dollars. 4.5E+05 may have been 449,900.
  const [, decimals = '', exponent] = SCIENTIFIC.exec(text) ?? [];
  const reading = readPrice(decimals.length >= Number(exponent) ? String(Number(text)) : text);
  return reading.ok && reading.value === 0 ? NOTHING : reading;
}

const readFileNumber = (text: string): Reading<string> =>
  SCIENTIFIC.test(text)
    ? unreadable(text, 'was shortened by a spreadsheet. Write it in full')
    : readText(text);

/** A card holds one number, and a second is no reason to keep a deal out. */
function readFirstPhone(row: RowReading, field: PartyField): string | null {
  return row.value(field, (text) => {
    const whole = readPhone(text);
    const [first, ...others] = whole.ok ? [] : phonesIn(text);
    if (!first || others.length === 0) return whole;
    row.notes.push(
      `${COLUMN_HEADINGS[field]}: a card holds one number, so ${others.join(' and ')} is left out`,
    );
    return readPhone(first);
  });
}

function readParties(row: RowReading): Record<PartyField, string | null> {
  const fields: Partial<Record<PartyField, string | null>> = {};
  for (const { name, email, phone } of EDITABLE_CARDS) {
    fields[name] = row.value(name, readText);
    fields[email] = row.value(email, readEmail);
    fields[phone] = readFirstPhone(row, phone);
  }
  const joined = (...parts: Target[]): string | null =>
    parts
      .map((part) => row.text(part))
      .join(' ')
      .trim() || null;
  fields.buyer_name ??= joined('buyer_first_name', 'buyer_last_name');
  fields.seller_name ??= joined('seller_first_name', 'seller_last_name');
  return fields as Record<PartyField, string | null>;
}

function readReason(row: RowReading): string | null {
  const text = row.text('cancellation_reason');
  const usual = readCancellationReason(text);
  if (usual.ok) return usual.value;
  const { data, error } = reasonText.safeParse(text);
  return data ?? row.refuse('cancellation_reason', error?.issues[0]?.message ?? '', text);
}

function tickedStatus(row: RowReading): ContractStatus | null {
  const [closed, cancelled] = (['closed_on', 'cancelled_on'] as const).map((field) => {
    const reading = readYesOrNo(row.text(field));
    return reading.ok ? reading.value : null;
  });
  if (cancelled === 'yes') return 'Cancelled';
  return closed ? (closed === 'yes' ? 'Closed' : 'Pending') : null;
}

function readDates(
  row: RowReading,
  table: Table,
  today: CalendarDate,
): Ending & Pick<RowContract, 'contract_acceptance_date' | 'closing_date'> {
  const readDay = (text: string, column: Column): Reading<CalendarDate> => readDateIn(column, text, table);
  const accepted = row.value('contract_acceptance_date', readDay);
  const closing = row.value('closing_date', readDay);
  // Under Closed and Cancelled, some sheets have the day and others a tick.
  const [closed = null, cancelled = null] = (['closed_on', 'cancelled_on'] as const).map((field) =>
    row.value(field, (text, column) => (readYesOrNo(text).ok ? NOTHING : readDay(text, column))),
  );
  // Some programs archive every deal that is over, and only its dates say how it ended.
  const isArchived = /^archived$/i.test(row.text('contract_status')) && (closed ?? cancelled) !== null;
  const stated = isArchived ? null : row.value('contract_status', readStatus);
  const status =
    stated ??
    (cancelled ? 'Cancelled' : (tickedStatus(row) ?? (closed && closed <= today ? 'Closed' : null)));

  // A sale that has closed stays Pending while other steps are open, and our own export says so.
  const hasClosed = status === 'Closed' || (status === 'Pending' && closed !== null && closed <= today);
  if (status === 'Pending' && (cancelled ?? (closing && !hasClosed && closed)))
    row.notes.push('Its status is Pending, so the day that it closed or was cancelled is left out');
  if (status === 'Closed' && (closed ?? closing ?? today) > today)
    row.notes.push('It is marked as closed on a day that is still to come');
  const isCancelled = status === 'Cancelled';
  if (isCancelled && cancelled && cancelled > today)
    row.notes.push(
      'It is marked as cancelled on a day that is still to come. Clear that day if it is a deadline',
    );
  if (accepted && closing && closing > addDays(accepted, 365))
    row.notes.push('It closes more than a year after acceptance. Check the years');
  return {
    contract_acceptance_date: accepted,
    // One date is when the closing was due. It does not also show that it was on time.
    closing_date: closing ?? (row.typed.closing_date ? null : closed),
    contract_status: status,
    closed_on: hasClosed && closing ? closed : null,
    cancelled_on: isCancelled ? cancelled : null,
    cancellation_reason: isCancelled ? readReason(row) : null,
    earnest_money_outcome: isCancelled ? row.hint('earnest_money_outcome', readEarnestMoneyOutcome) : null,
  };
}

function readContract(row: RowReading, table: Table, defaults: RowDefaults): RowContract {
  const hoa = row.hint('hoa', readYesOrNo);
  const price = row.value('sale_price', readAmount);
  if (price !== null && price < LOWEST_LIKELY_PRICE)
    row.notes.push(
      `The sale price is read as ${formatDollars(price)}. Write ${price}k if it is in thousands`,
    );
  const details = {
    time_zone: row.value('time_zone', readTimeZone),
    side: row.value('side', readSide) ?? defaults.side ?? null,
    sale_price: price,
    earnest_money: row.value('earnest_money', readAmount),
    mls_number: row.value('mls_number', readFileNumber),
    escrow_number: row.value('escrow_number', readFileNumber),
    financing: row.hint('financing', readFinancing),
    hoa: hoa && hoa === 'yes',
  };
  // Several times quicker than spreading, which shows over 10,000 rows.
  return Object.assign(
    readProperty(row, defaults.state),
    readDates(row, table, defaults.today),
    details,
    readParties(row),
  );
}

export const fieldNamed = (name: unknown): ColumnField | undefined =>
  COLUMN_FIELDS.find((field) => field === name);

/** Holds the reading to the rules of a contract that is typed into the form. */
function check(row: RowReading, contract: RowContract): NewContract | undefined {
  for (const field of REQUIRED) {
    if (contract[field] !== null) continue;
    // The address that cannot be read may well hold them.
    if (row.typed.address && !row.columns.has(field) && !field.endsWith('_date')) continue;
    const why = row.columns.has(field) ? '' : ', and no column is matched to it';
    row.refuse(field, `${COLUMN_HEADINGS[field]} is required${why}`);
  }
  if (row.errors.length > 0) return undefined;
  const given = Object.fromEntries(Object.entries(contract).filter(([, value]) => value !== null));
  const { data, error } = newContractInput.safeParse(given);
  for (const { path, message } of error?.issues ?? []) row.refuse(fieldNamed(path[0]) ?? 'address', message);
  return data;
}

export function rowReader(table: Table, defaults: RowDefaults): (row: SheetRow) => ReadRow {
  const columns = new Map<Target | null, Column[]>();
  for (const column of table.columns.toSorted((one, other) => one.rank - other.rank))
    columns.set(column.target, [...(columns.get(column.target) ?? []), column]);

  return ({ line, cells }) => {
    const row = new RowReading(cells, columns);
    if (table.shifted.has(line)) row.refuse('address', SHIFTED);
    const contract = readContract(row, table, defaults);
    const input = check(row, contract);
    return {
      line,
      contract,
      errors: row.errors,
      notes: row.notes,
      typed: row.typed,
      ...(input && { input }),
    };
  };
}
