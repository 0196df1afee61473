import { refuseField } from '#domain/decision.ts';
import {
  assumeHeadingRow,
  findHeadingRow,
  type HeadingRow,
  listsDeals,
} from '#domain/transfer/heading-row.ts';
import { MAX_ROWS } from '#domain/transfer/limits.ts';
import type { Sheet } from '#domain/transfer/sheet.ts';
import { type Matching, type Table, tableOf } from '#domain/transfer/table.ts';
import { RequestRefused, unlessRefused } from '#workers/errors.ts';
import { unreadableFile } from './refusals.ts';
import { readSeparatedText } from './separated-text.ts';
import { tooManyRows } from './sheet-rows.ts';
import { type NamedSheet, openWorkbook } from './workbook.ts';

const SAVE_AS = 'Save it as .xlsx or CSV, and import that.';
const NO_HEADINGS =
  'No row of headings was found. The file needs one, such as Address, City, State, ZIP, Acceptance Date, Closing Date.';

// Excel also uses its old container format for password-protected workbooks.
const OLD_OFFICE = '\xd0\xcf\x11\xe0';
const ENCRYPTED = Buffer.from('EncryptedPackage', 'utf16le');

/** Recognized by their first bytes, since an upload has no file name. */
const OTHER_FORMATS: [start: RegExp, message: string][] = [
  [new RegExp(`^${OLD_OFFICE}`), `This is an old Excel workbook (.xls). ${SAVE_AS}`],
  [/^%PDF-/, 'This is a PDF, which has no cells to read. Export the list as .xlsx or CSV instead.'],
  [/^(?:\x89PNG|\xff\xd8\xff|GIF8)/, 'This is a picture. Export the list as .xlsx or CSV instead.'],
  [
    /^\W{0,9}<(?:!doctype|html|table|\?xml)/i,
    `This is a web page or XML, whatever its name. Open it in Excel. ${SAVE_AS}`,
  ],
];

export interface FileChoices extends Matching {
  sheet?: string | undefined;
  /** Accept a sheet with unknown or missing headings, so that the user can map the columns. */
  byHand?: boolean | undefined;
}

export interface ReadFile {
  table: Table;
  /** For a workbook: the sheet that was read, and all visible sheets. */
  sheet: string | null;
  sheets: string[];
  encoding: string | null;
}

async function sheetsOf(bytes: Buffer): Promise<NamedSheet[]> {
  const start = bytes.toString('latin1', 0, 32);
  if (start.startsWith(OLD_OFFICE) && bytes.includes(ENCRYPTED))
    throw unreadableFile(
      'The workbook is protected by a password. Save a copy without one, and import that.',
    );
  const [, message] = OTHER_FORMATS.find(([pattern]) => pattern.test(start)) ?? [];
  if (message) throw unreadableFile(message);
  return start.startsWith('PK\x03\x04')
    ? openWorkbook(bytes)
    : [{ name: '', read: () => readSeparatedText(bytes) }];
}

interface Found {
  name: string;
  sheet: Sheet;
  headingRow: HeadingRow | undefined;
}

/** The first sheet that lists deals, or else the one that comes closest. */
async function chooseSheet(sheets: readonly NamedSheet[]): Promise<Found | undefined> {
  let best: Found | undefined;
  for (const { name, read } of sheets) {
    const sheet = await read();
    const headingRow = findHeadingRow(sheet.rows);
    const found = { name, sheet, headingRow };
    if (headingRow && listsDeals(headingRow) && headingRow.index < sheet.rows.length - 1) return found;
    if (sheet.rows.length > 0 && (!best || (headingRow?.known ?? 0) > (best.headingRow?.known ?? 0)))
      best = found;
  }
  return best;
}

export async function readFile(bytes: Buffer, choices: FileChoices = {}): Promise<ReadFile> {
  const sheets = await sheetsOf(bytes);
  const wanted = sheets.filter(({ name }) => name === (choices.sheet ?? name));
  if (choices.sheet && wanted.length === 0)
    throw new RequestRefused(refuseField('sheet', 'The file has no such sheet'));
  const found = await chooseSheet(wanted);
  if (!found) throw unreadableFile(choices.sheet ? 'That sheet is empty.' : 'The file is empty.');

  const headingRow = found.headingRow ?? (choices.byHand && assumeHeadingRow(found.sheet.rows));
  if (!headingRow) throw new RequestRefused(refuseField('by_hand', NO_HEADINGS));
  const { table } = unlessRefused(tableOf({ ...found.sheet, name: found.name }, headingRow, choices));
  if (table.rows.length > MAX_ROWS) throw tooManyRows();
  return {
    table,
    sheet: found.name || null,
    sheets: sheets.flatMap(({ name }) => name || []),
    encoding: found.sheet.encoding ?? null,
  };
}
