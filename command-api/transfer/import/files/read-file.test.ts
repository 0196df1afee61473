import { describe, expect, test } from 'vitest';
import { rowReader } from '#domain/transfer/read-row.ts';
import { describeFile } from '../describe-file.ts';
import { sample, workbook, zipOf } from '../testing/uploads.ts';
import { readFile } from './read-file.ts';

const CLEAN = sample('clean.csv').toString().replace('Buyer Two', 'Zoë O’Muñoz');
const CELLS = CLEAN.trim()
  .split('\n')
  .map((line) => line.split(','));
const joined = (separator, cell = (text) => text) =>
  CELLS.map((cells) => cells.map(cell).join(separator)).join('\n');

async function rowsOf(file, choices?) {
  const { table } = await readFile(Buffer.from(file), choices);
  return table.rows.map(rowReader(table, { today: '2027-01-01' }));
}

const readingOf = async (file) => (await rowsOf(file)).map(({ contract, errors }) => ({ contract, errors }));

const asExcelKeepsIt = (dayZero, style) =>
  CELLS.map((cells) =>
    cells.map((text) => {
      if (/^\d{4}-/.test(text))
        return { value: (Date.parse(text) - Date.parse(dayZero)) / 86_400_000, style };
      return /^[\d.]+$/.test(text) ? Number(text) : text;
    }),
  );

const inlineXml = CELLS.map(
  (cells) =>
    `<x:row>${cells.map((text) => `<x:c t="inlineStr"><x:is><x:r><x:t>${text}</x:t></x:r><x:rPh><x:t>no</x:t></x:rPh></x:is></x:c>`).join('')}</x:row>`,
).join('');

describe('the clean file reads the same', () => {
  test.each(
    Object.entries({
      'in Windows-1252': Buffer.from(CLEAN.replace('’', '\x92'), 'latin1'),
      "as Excel's Unicode Text": Buffer.from(`\ufeff${joined('\t')}`, 'utf16le'),
      'in big-endian UTF-16': Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16(),
      'in UTF-16 without its mark': Buffer.from(CLEAN, 'utf16le'),
      'with accents as separate characters': CLEAN.normalize('NFD'),
      'with old Mac line ends': CLEAN.replaceAll('\n', '\r'),
      'with semicolons, under a title that has commas': `sep=;\nOpen, closed, and all, by date\n${joined(';')}`,
      'as a Markdown table': joined(' | ').replace(/^|$/gm, '|').replace('\n', '\n|---|---|\n'),
      'with spaces around quoted cells': joined(' , ', (text) => `"${text}"`),
      'with a million formatted rows after it': CLEAN + ',,,\r\n'.repeat(1_000_000),
      'as a workbook': workbook([{ rows: asExcelKeepsIt('1899-12-30', 1) }]),
      'as a workbook that counts from 1904': workbook([{ rows: asExcelKeepsIt('1904-01-01', 1) }], {
        date1904: true,
      }),
      'as bare serials from 1904': workbook([{ rows: asExcelKeepsIt('1904-01-01', 0) }], { date1904: true }),
      'with inline text, in a sheet that claims every cell': workbook([
        { xml: `<dimension ref="A1:XFD1048576"/>${inlineXml}` },
      ]),
      'after a hidden sheet and a summary': workbook([
        { name: 'Old', state: 'hidden', rows: CELLS.slice(0, 2) },
        {
          name: 'Summary',
          rows: [
            ['Status', 'Price'],
            ['Open', 3],
          ],
        },
        { rows: CELLS },
      ]),
    }),
  )('%s', async (_, file) => {
    const expected = await readingOf(CLEAN);
    expect(expected[1]).toMatchObject({ contract: { buyer_name: 'Zoë O’Muñoz' }, errors: [] });
    expect(await readingOf(file)).toEqual(expected);
  });
});

const { about: _, ...FIELD_FILES } = JSON.parse(sample('field/expected.json'));

test.each(Object.entries(FIELD_FILES))('the made-up export %s is read as expected', async (name, rows) => {
  expect(await readingOf(sample(`field/${name}`))).toMatchObject(
    rows.map(({ error, ...contract }) => ({ contract, errors: error ? [expect.anything()] : [] })),
  );
});

test('a line is the row that a spreadsheet shows, past blank rows and cells of several lines', async () => {
  const rows = await rowsOf(
    CLEAN.replace('\n', '\n\n')
      .replace('Buyer One', '"Buyer\nOne"')
      .replace('Seller Two', 'Sam "Two" Sample'),
  );
  expect(rows.map(({ line }) => line)).toEqual([3, 4, 5]);
  expect([rows[0].contract.buyer_name, rows[1].contract.seller_name]).toEqual([
    'Buyer One',
    'Sam "Two" Sample',
  ]);
});

test("a workbook's other sheets are named and can be chosen, and a percentage is no amount", async () => {
  const file = workbook([
    { name: 'Open', rows: CELLS },
    { name: 'Closed', rows: [CELLS[0], CELLS[1].with(7, { value: 0.03, style: 2 })] },
  ]);
  expect(await readFile(file)).toMatchObject({ sheet: 'Open', sheets: ['Open', 'Closed'] });
  expect(await rowsOf(file, { sheet: 'Closed' })).toMatchObject([
    { contract: { sale_price: null, internal_note: 'Sale price: 3%' } },
  ]);
});

const inline = (line, cells) =>
  `<row r="${line}">${cells.map((text) => (text.startsWith('<') ? text : `<c t="inlineStr"><is><t>${text}</t></is></c>`)).join('')}</row>`;

test("a cell merged down counts for each row, and so does a sheet's name", async () => {
  const xml = `${[[...CELLS[0], 'Status'], [...CELLS[1], 'Cancelled'], CELLS[2], CELLS[3]].map((cells, index) => inline(index + 1, cells)).join('')}<mergeCells><mergeCell ref="L2:L3"/></mergeCells>`;
  const rows = await rowsOf(workbook([{ name: 'Closed 2026', xml }]));
  expect(rows.map(({ contract }) => contract.contract_status)).toEqual(['Cancelled', 'Cancelled', 'Closed']);
  const merges = '<mergeCell ref="A2:A99999"/>'.repeat(100);
  await expect(
    rowsOf(workbook([{ xml: inline(2, ['Top']) + inline(99_999, ['End']) + merges }])),
  ).rejects.toThrow(/unpack/);
});

test('a formula that was saved without its result is no empty cell', async () => {
  const unsaved = CELLS[1].with(7, '<c><f>A1*2</f><v/></c>');
  const empty = CELLS[2].with(7, '<c t="str"><f>""</f><v/></c>');
  const rows = await rowsOf(workbook([{ xml: inline(1, CELLS[0]) + inline(2, unsaved) + inline(3, empty) }]));
  expect(rows.map(({ notes }) => notes)).toEqual([
    [expect.stringMatching(/^Sale price: .*no saved result/)],
    [],
  ]);
});

test('a price under a heading that is not known, and an ending taken from a title, are pointed out', async () => {
  const file = await readFile(
    Buffer.from(`Closed files\n${CLEAN.replace('Sale Price', 'Price we settled for')}`),
  );
  expect(describeFile(file).notes).toEqual([
    expect.stringMatching(/because of the title/),
    expect.stringMatching(/If “Price we settled for” holds it/),
  ]);
});

test('an unmatched column of statuses, and a Price that may be the list price, are pointed out', async () => {
  const file = await readFile(
    Buffer.from(
      'Address,List Date,Price,COE,Remarks\n1 Sample Rd,1/4/27,9000,2/5/27,Fell through\n2 Sample Rd,1/4/27,9000,2/5/27,Nice people',
    ),
  );
  expect(describeFile(file).notes).toEqual([
    expect.stringMatching(/^“Remarks” says/),
    expect.stringMatching(/holds the list price/),
  ]);
});

test('cells without headings are refused, unless the user matches them by hand', async () => {
  const cells = '1 Sample Rd, Mesa, AZ 85201\t1/4/27\t2/5/27\n2 Sample Rd, Mesa, AZ 85201\t1/4/27\t2/5/27';
  await expect(rowsOf(cells)).rejects.toThrow(/No row of headings/);
  const targets = new Map(['address', 'contract_acceptance_date', 'closing_date'].entries());
  expect(await rowsOf(cells, { byHand: true, targets })).toMatchObject([
    { line: 1, errors: [] },
    { line: 2, errors: [] },
  ]);
});

const OLD_OFFICE = Buffer.from('d0cf11e0a1b11ae1', 'hex');
const withSheet = (xml) => workbook([{ xml }]);

/** Rewrites what the archive's directory says that its last part unpacks to. */
function declaring(size, file) {
  file.writeUInt32LE(size, file.lastIndexOf('PK\x01\x02') + 24);
  return file;
}

test.each([
  ['an .xls file', () => OLD_OFFICE, /old Excel workbook/],
  [
    'a workbook with a password',
    () => Buffer.concat([OLD_OFFICE, Buffer.from('EncryptedPackage', 'utf16le')]),
    /password/,
  ],
  ['a Numbers file', () => zipOf({ 'Index/Document.iwa': '' }), /Numbers/],
  ['a web page saved as .xls', () => '<html><table>', /web page/],
  ['bytes that are no text', () => Buffer.alloc(100), /neither text nor/],
  ['half a workbook', () => workbook([{ rows: CELLS }]).subarray(0, 600), /damaged/],
  ['an open quotation mark', () => CLEAN.replace('Seller One', '"Seller One'), /Row 2 has a quotation mark/],
  ['two open quotation marks', () => CLEAN.replace(/Seller (One|Two)/g, '"$&'), /Row 2 has a quotation mark/],
])('%s is refused with its cause', async (_, file, cause) => {
  await expect(rowsOf(file())).rejects.toThrow(cause);
});

test.each([
  ['declares a huge sheet', () => declaring(2 ** 31, withSheet('')), /unpacks to more/],
  ['unpacks to more than it declares', () => declaring(100, withSheet('<row/>'.repeat(100_000))), /damaged/],
  ['has one endless value', () => withSheet(`<row><c><v>${'1'.repeat(2_000_000)}`), /unpacks to more/],
  ['nests without end', () => withSheet('<a>'.repeat(100)), /unpacks to more/],
  ['has a value in the last column', () => withSheet('<row><c r="XFD1"><v>1</v></c></row>'), /1,000 columns/],
  [
    'has a value in the last row',
    () => withSheet('<row r="1048576"><c><v>1</v></c></row>'),
    /past row 100,000/,
  ],
  ['has too many rows', () => withSheet('<row><c><v>1</v></c></row>'.repeat(12_000)), /10,000 rows/],
  [
    'has a huge table of strings',
    () => workbook([], { parts: { 'xl/sharedStrings.xml': `<sst>${'<si/>'.repeat(500_001)}</sst>` } }),
    /unpacks to more/,
  ],
  [
    'repeats one long string in every cell',
    () =>
      workbook([{ xml: '<row><c t="s"><v>0</v></c></row>'.repeat(5000) }], {
        parts: { 'xl/sharedStrings.xml': `<sst><si><t>${'x'.repeat(30_000)}</t></si></sst>` },
      }),
    /more text/,
  ],
  ['is one line of separators', () => `${','.repeat(5_000_000)}x`, /longer than 1 MB/],
])('a file that %s is refused', async (_, file, cause) => {
  await expect(rowsOf(file())).rejects.toThrow(cause);
});
