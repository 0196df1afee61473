// The stated limits of files that are read, just under and just over.
import { truncate, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readFile } from '#command-api/transfer/import/files/read-file.ts';
import { workbook } from '#command-api/transfer/import/testing/uploads.ts';
import { temporaryFolder } from '../../testing/temporary-folder.ts';
import { readExport } from '../../verify/read-export.ts';

const MB = 1024 * 1024;
const HEADINGS = 'Address,City,State,Zip,Acceptance date,Closing date';
const DEAL = '1 Main St,Mesa,AZ,85201,2027-03-01,2027-04-09';

// Through the reader alone: deciding 10,000 deals takes seconds, and ops/tests/import.test.ts has the 413.
const row = (number, cells) =>
  `<row r="${number}">${cells
    .split(',')
    .map((cell) => `<c t="inlineStr"><is><t>${cell}</t></is></c>`)
    .join('')}</row>`;
const sheet = (last, parts) =>
  workbook([{ xml: `<sheetData>${row(1, HEADINGS)}${row(last, DEAL)}</sheetData>` }], { parts });
const withStrings = (xml) => sheet(2, { 'xl/sharedStrings.xml': `<sst>${xml}</sst>` });

test.each([
  [
    '10,000 deals in a file',
    10_000,
    /10,000 rows/,
    (count) => Buffer.from(HEADINGS + `\n${DEAL}`.repeat(count)),
  ],
  ['no row past number 100,000', 100_000, /past row 100,000/, sheet],
  ['500,000 shared strings', 500_000, /unpacks to more/, (count) => withStrings('<si/>'.repeat(count))],
  // These two count all parts together, and the others have under 100 tags and 4 kB.
  [
    '2 million tags in a workbook',
    0,
    /unpacks to more/,
    (past) => withStrings('<a/>'.repeat(2_000_000 - (past ? 0 : 100))),
  ],
  [
    '40 MB in a workbook, unpacked',
    0,
    /unpacks to more/,
    (past) => withStrings(`<a/>${' '.repeat(4092)}`.repeat(10_240 - (past ? 0 : 1))),
  ],
])('%s', async (_, limit, cause, fileOf) => {
  const choices = { byHand: false };
  await expect(readFile(fileOf(limit), choices)).resolves.toHaveProperty('table');
  await expect(readFile(fileOf(limit + 1), choices)).rejects.toThrow(cause);
});

test('200 MB in an exported history', async () => {
  const path = join(await temporaryFolder(), 'history.json');
  const readBlank = (bytes) =>
    writeFile(path, '')
      .then(() => truncate(path, bytes))
      .then(() => readExport(path));
  await expect(readBlank(200 * MB)).rejects.toThrow('is not a signed');
  await expect(readBlank(200 * MB + 1)).rejects.toThrow('200 MB');
});
