import { posix } from 'node:path';
import { readDate } from '#domain/input/read/date.ts';
import { type Sheet, UNSAVED_FORMULA } from '#domain/transfer/sheet.ts';
import { columnOf, mergeFiller } from './merged-cells.ts';
import { unreadableFile } from './refusals.ts';
import { MAX_COLUMNS, SheetRows, tooManyColumns } from './sheet-rows.ts';
import { damagedWorkbook, openWorkbookParts, unpacksTooLarge, type WorkbookParts } from './workbook-parts.ts';

// Libraries for .xlsx unpack every part whole and fill in the blanks up to the furthest cell, so a file of a
// few kilobytes can cost them gigabytes. This reads only values, and ignores a sheet's declared range.

const USUAL_WORKBOOK = 'xl/workbook.xml';
const MAX_SHARED_STRINGS = 500_000;
const MAX_STYLES = 100_000;
const MAX_SHEETS = 200;

const OTHER_ZIPS: [part: RegExp, kind: string][] = [
  [/\.iwa$|^index\.zip$/, 'a Numbers file. In Numbers, choose File, Export To, Excel, and import that'],
  [/^content\.xml$/, 'an OpenDocument file. Save it as .xlsx or CSV, and import that'],
  [/^xl\/workbook\.bin$/, 'a binary workbook (.xlsb). Save it as .xlsx or CSV, and import that'],
  [/^ppt\//, 'a PowerPoint file. Copy its table and paste the cells instead'],
  [/^word\//, 'a Word document. Copy its table and paste the cells instead'],
];

export interface NamedSheet {
  name: string;
  read(): Promise<Sheet>;
}

type NumberKind = 'date' | 'percent' | 'plain';

interface Lookups {
  strings: string[];
  kinds: NumberKind[];
  serials: Sheet['serials'];
}

const unescaped = (text: string): string =>
  text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));

/** Joins the text of values and runs, leaving out formulas and phonetic guides. */
class ValueText {
  #text = '';
  #inValue = false;
  #inGuide = false;

  open(name: string): void {
    if (name === 'rPh') this.#inGuide = true;
    this.#inValue = (name === 't' || name === 'v') && !this.#inGuide;
  }

  add(text: string): void {
    if (this.#inValue) this.#text += text;
    if (this.#text.length > 100_000) throw unpacksTooLarge();
  }

  close(name: string): void {
    if (name === 'rPh') this.#inGuide = false;
    this.#inValue = false;
  }

  take(): string {
    const text = this.#text;
    this.#text = '';
    return text && unescaped(text);
  }
}

async function readStrings(parts: WorkbookParts, path: string): Promise<string[]> {
  const strings: string[] = [];
  const value = new ValueText();
  await parts.read(path, {
    open: (name) => value.open(name),
    text: (text) => value.add(text),
    close(name): void {
      value.close(name);
      if (name === 'si' && strings.push(value.take()) > MAX_SHARED_STRINGS) throw unpacksTooLarge();
    },
  });
  return strings;
}

function kindOf(id: number, code: string | undefined): NumberKind {
  if (code === undefined)
    return (id >= 14 && id <= 17) || id === 22 ? 'date' : id === 9 || id === 10 ? 'percent' : 'plain';
  const symbols = code.slice(0, 255).replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, '');
  return /[dy]/i.test(symbols) ? 'date' : symbols.includes('%') ? 'percent' : 'plain';
}

async function readNumberKinds(parts: WorkbookParts, path: string): Promise<NumberKind[]> {
  const codes = new Map<number, string | undefined>();
  const kinds: NumberKind[] = [];
  let inCellFormats = false;
  await parts.read(path, {
    open(name, attribute): void {
      if (name === 'cellXfs') inCellFormats = true;
      if (name !== 'numFmt' && !(name === 'xf' && inCellFormats)) return;
      const id = Number(attribute('numFmtId'));
      if (name === 'numFmt') codes.set(id, attribute('formatCode'));
      else kinds.push(kindOf(id, codes.get(id)));
      if (codes.size + kinds.length > MAX_STYLES) throw unpacksTooLarge();
    },
    close(name): void {
      if (name === 'cellXfs') inCellFormats = false;
    },
  });
  return kinds;
}

function cellText(value: string, type: string, style: number, { strings, kinds, serials }: Lookups): string {
  if (type === 's') {
    const shared = strings[Number(value)];
    if (shared === undefined) throw damagedWorkbook();
    return shared;
  }
  if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
  if (type !== 'n' || !Number.isFinite(Number(value))) return value;
  // Excel keeps 15 digits, and stores 312500.1 as 312500.09999999998.
  const number = Number(Number(value).toPrecision(15));
  if (kinds[style] === 'percent') return `${number * 100}%`;
  const date = kinds[style] === 'date' ? readDate(String(number), { serials }) : undefined;
  return (date?.ok && date.value) || String(number);
}

async function readSheet(parts: WorkbookParts, path: string, lookups: Lookups): Promise<Sheet> {
  const gathered = new SheetRows();
  const value = new ValueText();
  let line = 0;
  let cells: string[] = [];
  let cell = { column: -1, type: 'n', style: 0, hasFormula: false };
  let fillMerge: ((range: string) => void) | undefined;
  await parts.read(path, {
    open(name, attribute): void {
      value.open(name);
      if (name === 'row') [line, cells, cell.column] = [Number(attribute('r')) || line + 1, [], -1];
      if (name === 'f') cell.hasFormula = true;
      if (name === 'mergeCell') {
        fillMerge ??= mergeFiller(gathered.rows);
        fillMerge(attribute('ref') ?? '');
      }
      if (name !== 'c') return;
      const reference = attribute('r');
      const column = reference ? columnOf(reference) : cell.column + 1;
      cell = { column, type: attribute('t') ?? 'n', style: Number(attribute('s') ?? 0), hasFormula: false };
    },
    text: (text) => value.add(text),
    close(name): void {
      value.close(name);
      if (name === 'row') gathered.add(line, cells);
      if (name !== 'c') return;
      // We do not evaluate formulas. One whose saved result is empty text has a text type, not `n`.
      const text = value.take() || (cell.hasFormula && cell.type === 'n' && UNSAVED_FORMULA);
      if (!text) return;
      if (cell.column >= MAX_COLUMNS) throw tooManyColumns();
      while (cells.length < cell.column) cells.push('');
      cells[cell.column] = cellText(text, cell.type, cell.style, lookups);
    },
  });
  return { rows: gathered.rows, serials: lookups.serials, canShift: false };
}

interface Link {
  id: string | undefined;
  type: string;
  path: string;
}

/** The parts that a part refers to. Pass an empty name for the package itself. */
async function linksOf(parts: WorkbookParts, part: string): Promise<Link[]> {
  const folder = posix.dirname(`/${part}`);
  const list = posix.join(folder, '_rels', `${posix.basename(part)}.rels`).slice(1);
  const links: Link[] = [];
  if (!parts.has(list)) return links;
  await parts.read(list, {
    open(name, attribute): void {
      if (name !== 'Relationship') return;
      const path = posix.resolve(folder, attribute('Target')?.replaceAll('\\', '/') ?? '').slice(1);
      const type = posix.basename(attribute('Type') ?? '');
      if (links.push({ id: attribute('Id'), type, path }) > 10 * MAX_SHEETS) throw unpacksTooLarge();
    },
  });
  return links;
}

/** The visible sheets of an .xlsx file, in order. Each is unpacked only when it is read. */
export async function openWorkbook(bytes: Buffer): Promise<NamedSheet[]> {
  const parts = await openWorkbookParts(bytes);
  const [, kind] = OTHER_ZIPS.find(([part]) => parts.names.some((name) => part.test(name))) ?? [];
  const main = (await linksOf(parts, '')).find(({ type }) => type === 'officeDocument');
  const workbook = main?.path ?? USUAL_WORKBOOK;
  if (kind || !parts.has(workbook))
    throw unreadableFile(`This is ${kind ?? 'a ZIP archive. Unpack it, and import the spreadsheet inside'}.`);

  const links = await linksOf(parts, workbook);
  if (links.length === 0) throw damagedWorkbook();
  const pathOf = (type: string): string | undefined =>
    links.find((link) => link.type === type && parts.has(link.path))?.path;

  const [stringsPath, stylesPath] = [pathOf('sharedStrings'), pathOf('styles')];
  const lookups: Lookups = {
    strings: stringsPath ? await readStrings(parts, stringsPath) : [],
    kinds: stylesPath ? await readNumberKinds(parts, stylesPath) : [],
    serials: 1900,
  };
  const sheets: NamedSheet[] = [];
  await parts.read(workbook, {
    open(name, attribute): void {
      if (name === 'workbookPr' && /^(?:1|true)$/.test(attribute('date1904') ?? '')) lookups.serials = 1904;
      if (name !== 'sheet' || /hidden/i.test(attribute('state') ?? '')) return;
      const id = attribute('id');
      const link = links.find((each) => each.id === id && each.type === 'worksheet');
      if (link)
        sheets.push({ name: attribute('name') ?? '', read: () => readSheet(parts, link.path, lookups) });
      if (sheets.length > MAX_SHEETS) throw unpacksTooLarge();
    },
  });
  return sheets;
}
