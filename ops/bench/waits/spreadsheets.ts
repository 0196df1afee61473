import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { toCsv } from '#command-api/http/csv.ts';
import { addDays, type CalendarDate } from '#domain/calendar/dates.ts';

const HEADINGS = ['Property', 'Accepted', 'COE', 'Purchase Price', 'Buyer', 'Buyer E-mail', 'Seller'];
const RELATIONSHIPS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

const typed = (date: CalendarDate): string =>
  `${Number(date.slice(5, 7))}/${Number(date.slice(8))}/${date.slice(2, 4)}`;

/** Made-up open deals, under their headings. */
function madeUpRows(count: number, today: CalendarDate): string[][] {
  const deals = Array.from({ length: count }, (_, n) => {
    const accepted = addDays(today, n % 365);
    const dates = [accepted, addDays(accepted, 30 + (n % 15))].map(typed);
    const people = [`Buyer ${n}`, `buyer${n}@example.com`, `Seller ${n}`];
    return [`${n + 1} Sample Rd, Mesa, AZ 85201`, ...dates, `$${300 + (n % 600)},000`, ...people];
  });
  return [HEADINGS, ...deals];
}

export const madeUpCsv = (count: number, today: CalendarDate): Buffer =>
  Buffer.from(toCsv(madeUpRows(count, today)));

export function madeUpWorkbook(count: number, today: CalendarDate): Promise<Buffer> {
  const rows = madeUpRows(count, today).map(
    (cells, index) =>
      `<row r="${index + 1}">${cells.map((cell) => `<c t="inlineStr"><is><t>${cell}</t></is></c>`).join('')}</row>`,
  );
  const parts = {
    'xl/workbook.xml': '<workbook><sheets><sheet name="Deals" r:id="deals"/></sheets></workbook>',
    'xl/_rels/workbook.xml.rels': `<Relationships><Relationship Id="deals" Type="${RELATIONSHIPS}/worksheet" Target="deals.xml"/></Relationships>`,
    'xl/deals.xml': `<worksheet><sheetData>${rows.join('')}</sheetData></worksheet>`,
  };
  const zip = new ZipFile();
  for (const [name, xml] of Object.entries(parts)) zip.addBuffer(Buffer.from(xml), name);
  zip.end();
  return buffer(zip.outputStream);
}
