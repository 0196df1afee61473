import type { CalendarDate } from '../calendar/dates.ts';
import { COLUMN_HEADINGS } from '../contracts/columns.ts';
import { FIELDS } from '../contracts/fields.ts';
import { type NewContract, newContractInput } from '../contracts/input.ts';
import type { PartyField } from '../contracts/party.ts';
import { readPrice } from '../input/read/price.ts';
import { NOTHING, type Reading, unreadable } from '../input/read/reading.ts';
import { isStorable, MAX_NOTE_LENGTH } from '../input/text.ts';
import { formatDollars } from '../money.ts';
import type { TimeZone } from '../places/time-zones.ts';
import type { Financing } from '../plans/plan.ts';
import type { Side } from '../side.ts';
import { ROW_FIELDS, ROW_HEADINGS, type RowField } from './columns.ts';
import { leaseCellOf, sideOf } from './deal-kind.ts';
import { isInThousands, type Target } from './headings.ts';
import { readFinancing, readTimeZone, readYesOrNo } from './keywords.ts';
import { lookAlikeGuard } from './look-alikes.ts';
import { readPossibleDeadlines } from './possible-deadlines.ts';
import { type RowDates, readDates } from './read-dates.ts';
import { type RowDeadlines, readDeadlines } from './read-deadlines.ts';
import { readParties } from './read-parties.ts';
import { type PropertyReading, readProperty } from './read-property.ts';
import { RowReading, readText } from './row-reading.ts';
import type { SheetRow } from './sheet.ts';
import type { Column, Table } from './table.ts';

/** A row in the API's names and units. What is empty or cannot be read is null. */
export interface RowContract
  extends PropertyReading,
    RowDates,
    RowDeadlines,
    Record<PartyField, string | null> {
  time_zone: TimeZone | null;
  side: Side | null;
  sale_price: number | null;
  earnest_money: number | null;
  mls_number: string | null;
  escrow_number: string | null;
  financing: Financing | null;
  hoa: boolean | null;
  /** Cells that may be deadlines, one a line, each after its heading. */
  possible_deadlines: string | null;
  /** Also holds the text that no other field could take. */
  internal_note: string | null;
  deleted: boolean | null;
}

export interface ReadRow extends Pick<RowReading, 'errors' | 'notes' | 'typed'> {
  line: number;
  contract: RowContract;
  /** The agent that the row names. It does not decide whose contract it becomes. */
  agent: string | null;
  /** Absent when the row has errors. */
  input?: NewContract;
}

export interface RowDefaults {
  state?: string | null | undefined;
  side?: Side | null | undefined;
  today: CalendarDate;
}

const REQUIRED = ['address', 'city', 'state', 'zipcode', 'contract_acceptance_date', 'closing_date'] as const;
const INPUT_FIELDS = [...FIELDS, 'financing', 'hoa'] as const;
const SHIFTED =
  'The row has more cells than there are headings, or a price cut in two, so its values may be in the wrong columns. A comma in a value needs quotation marks around that value';
const SCIENTIFIC = /^\d\.(\d+)e\+(\d+)$/i;
const LOWEST_LIKELY_PRICE = 10_000;
const MOST_LIKELY_THOUSANDS = 20_000;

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

function refuseLease(row: RowReading, price: number | null): void {
  const lease = leaseCellOf(row, price);
  if (lease)
    row.refuse(
      'contract_status',
      `It is a lease, not a sale: “${lease.column.heading}” has ${lease.text.slice(0, 50)}`,
    );
}

function readContract(row: RowReading, table: Table, defaults: RowDefaults): RowContract {
  const hoa = row.optional('hoa', readYesOrNo);
  const deleted = row.optional('deleted', readYesOrNo);
  const price = row.optional('sale_price', readAmount);
  refuseLease(row, price);
  if (price !== null && price < LOWEST_LIKELY_PRICE)
    row.notes.push(
      `The sale price is read as ${formatDollars(price)}. Write ${price}k if it is in thousands, and leave the row out if it is a rent`,
    );
  const details = {
    time_zone: row.optional('time_zone', readTimeZone),
    side: sideOf(row) ?? defaults.side ?? null,
    sale_price: price,
    earnest_money: row.optional('earnest_money', readAmount),
    mls_number: row.optional('mls_number', readFileNumber),
    escrow_number: row.optional('escrow_number', readFileNumber),
    financing: row.optional('financing', readFinancing),
    hoa: hoa && hoa === 'yes',
    internal_note: null,
    deleted: deleted && deleted === 'yes',
  };
  const property = readProperty(row, defaults.state);
  const { dates, stillAhead } = readDates(row, table, defaults.today);
  // Several times quicker than spreading, which shows over 10,000 rows.
  return Object.assign(
    Object.assign(property, dates, details),
    readParties(row, details.side),
    Object.assign(readDeadlines(row, table, dates, stillAhead), {
      possible_deadlines: readPossibleDeadlines(row, table, dates, defaults.today),
    }),
  );
}

export const fieldNamed = (name: unknown): RowField | undefined => ROW_FIELDS.find((field) => field === name);

const isNeeded = (field: RowField): boolean =>
  field === 'apartment' || REQUIRED.some((each) => each === field);

/** Validates the row with the same schema as the new-contract form. */
function check(row: RowReading, contract: RowContract): NewContract | undefined {
  for (const field of REQUIRED) {
    if (contract[field] !== null) continue;
    // The unreadable address may contain this field.
    if (row.typed.address && !row.columns.has(field) && !field.endsWith('_date')) continue;
    const why = row.columns.has(field) ? '' : ', and no column is matched to it';
    row.refuse(field, `${COLUMN_HEADINGS[field]} is required${why}`);
  }
  if (row.errors.length > 0) return undefined;
  const given = INPUT_FIELDS.filter((field) => contract[field] !== null);
  const { data, error } = newContractInput.safeParse(
    Object.fromEntries(given.map((field) => [field, contract[field]])),
  );
  if (data) return data;
  for (const { path, message } of error.issues) {
    const field = fieldNamed(path[0]) ?? 'address';
    // A character that cannot be stored shows that the file is damaged, and no note could keep it.
    const canLeaveOut =
      !isNeeded(field) && given.some((each) => each === field) && isStorable(String(contract[field]));
    if (!canLeaveOut) row.refuse(field, message);
    else if (contract[field] !== null)
      Object.assign(contract, {
        [field]: row.leaveOut(ROW_HEADINGS[field], String(contract[field]), message),
      });
  }
  return check(row, contract);
}

function noteOf(row: RowReading): string | null {
  const lines = [...row.cells('internal_note').map(({ text }) => text), ...row.leftOut];
  if (lines.join('\n').length > MAX_NOTE_LENGTH)
    row.notes.push(
      `The internal note is cut short, at ${MAX_NOTE_LENGTH.toLocaleString('en-US')} characters`,
    );
  // Cutting a text short may leave half of a character.
  const note = lines
    .join('\n')
    .replace(/\r\n?/g, '\n')
    .slice(0, MAX_NOTE_LENGTH)
    .replace(/[\0\p{Surrogate}]/gu, '');
  return note || null;
}

export function rowReader(table: Table, defaults: RowDefaults): (row: SheetRow) => ReadRow {
  const columns = new Map<Target | null, Column[]>();
  for (const column of table.columns.toSorted((one, other) => one.rank - other.rank))
    columns.set(column.target, [...(columns.get(column.target) ?? []), column]);

  const refuseLookAlike = lookAlikeGuard();

  return ({ line, cells }) => {
    const row = new RowReading(cells, columns);
    if (table.shifted.has(line)) row.refuse('address', SHIFTED);
    const contract = readContract(row, table, defaults);
    if (!isStorable(row.text('internal_note')))
      row.refuse('internal_note', 'Internal note has a character that cannot be stored');
    refuseLookAlike(row, line, contract);
    const input = check(row, contract);
    contract.internal_note = noteOf(row);
    return {
      line,
      contract,
      agent: row.text('agent').slice(0, 100) || null,
      errors: row.errors,
      notes: row.notes,
      typed: row.typed,
      ...(input && { input }),
    };
  };
}
