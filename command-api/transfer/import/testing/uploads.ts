import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';

export const sample = (name) => readFileSync(new URL(name, import.meta.url));

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

export const zipOf = (parts) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([path, text]) => [path, strToU8(text)])), {
      level: 1,
    }),
  );

/**
 * A small .xlsx. A sheet is `{name, state, rows}`, or has its `xml` given whole. A cell is text, a number, or
 * `{value, style}`, where style 1 is a date and 2 a percentage. `parts` replaces or adds parts.
 */
export function workbook(sheets, { date1904 = false, parts = {} } = {}) {
  const strings = [];
  const cellXml = (cell, reference) => {
    if (cell === '') return '';
    if (typeof cell === 'string') return `<c r="${reference}" t="s"><v>${strings.push(cell) - 1}</v></c>`;
    return `<c r="${reference}" s="${cell.style ?? 0}"><v>${cell.value ?? cell}</v></c>`;
  };
  const rowXml = (cells, index) =>
    `<row r="${index + 1}">${cells.map((cell, column) => cellXml(cell, String.fromCharCode(65 + column) + (index + 1))).join('')}</row>`;
  const sheetParts = sheets.map(({ rows, xml }, index) => [
    `xl/worksheets/sheet${index}.xml`,
    `<worksheet>${xml ?? `<sheetData>${rows.map(rowXml).join('')}</sheetData>`}</worksheet>`,
  ]);
  const link = (id, type, target) =>
    `<Relationship Id="${id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${target}"/>`;
  return zipOf({
    'xl/workbook.xml': `<workbook><workbookPr date1904="${Number(date1904)}"/><sheets>${sheets
      .map(
        ({ name = 'Deals', state = 'visible' }, index) =>
          `<sheet name="${name}" state="${state}" r:id="s${index}"/>`,
      )
      .join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${sheets
      .map((_, index) => link(`s${index}`, 'worksheet', `worksheets/sheet${index}.xml`))
      .join(
        '',
      )}${link('t', 'sharedStrings', 'sharedStrings.xml')}${link('f', 'styles', '/xl/styles.xml')}</Relationships>`,
    'xl/styles.xml':
      '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="9"/></cellXfs></styleSheet>',
    'xl/sharedStrings.xml': `<sst>${strings.map((text) => `<si><t>${escaped(text)}</t></si>`).join('')}</sst>`,
    ...Object.fromEntries(sheetParts),
    ...parts,
  });
}
