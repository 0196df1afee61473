import { tidy } from '../input/read/reading.ts';
import { isDirection, isSuffix } from '../input/read/street.ts';
import { SHORT_FORMS } from '../places/street-words.ts';
import type { Cell, RowReading } from './row-reading.ts';
import { anyOf, wordsOf } from './words.ts';

const shortWordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .replaceAll('.', '')
    .split(/[\s,]+/)
    .map((word) => SHORT_FORMS.get(word) ?? word);

const HOUSE_NUMBER = /^\d+[a-z]?(?= \S)/i;

/** 12 Mile Rd, 100 South and 42 St are the names of streets. */
function isNumberedStreet(text: string): boolean {
  const [first = '', second = '', ...others] = text.replace(/,.*/s, '').replace(' 1/2', '').split(' ');
  const isEnd = (word: string): boolean => isSuffix(word) || isDirection(word);
  const isAlone = others.length === 0 && isEnd(second);
  return /^\d+$/.test(first) && (isAlone || (/^mile$/i.test(second) && others.every(isEnd)));
}

export const houseNumberIn = (street: string): string | undefined =>
  isNumberedStreet(street) ? undefined : HOUSE_NUMBER.exec(street)?.[0];

const PLACE_WORDS = Object.entries({
  Bldg: 'building bldg bld',
  Tower: 'tower',
  Floor: 'floor flr',
  Lot: 'lot homesite',
  Block: 'block blk',
}).map(([word, spellings]) => ({ word, isSpelling: anyOf(spellings) }));
const isFiller = anyOf('number id letter property');

/** Bldg, for a heading such as Building #. */
export function placeWordOf(heading: string): string | undefined {
  const [only = '', ...others] = wordsOf(heading).filter((word) => !isFiller(word));
  return others.length === 0 ? PLACE_WORDS.find(({ isSpelling }) => isSpelling(only))?.word : undefined;
}

/** `310 Oak St Bldg A`. What the street already says is not added again. */
export function withBuildingOrLot(row: RowReading, street: string): string {
  const plain = (text: string): string =>
    ` ${wordsOf(text.toLowerCase())
      .flatMap((word) => (isFiller(word) ? [] : (placeWordOf(word) ?? word)))
      .join(' ')} `;
  return row.cells('building_or_lot').reduce((whole, { text, column }) => {
    const label = wordsOf(text).some(placeWordOf) ? '' : (placeWordOf(column.heading) ?? column.heading);
    const part = tidy(`${label} ${text.replace(/^#/, '')}`);
    return plain(whole).includes(plain(part)) ? whole : `${whole} ${part}`;
  }, street);
}

/** A spreadsheet may write 310 as 3.10E+02. With fewer digits than that, the number is lost. */
function houseNumberOf(row: RowReading): string {
  const text = row.text('street_number');
  const [, decimals, exponent] = /^\d\.?(\d*)e\+(\d+)$/i.exec(text) ?? [];
  if (decimals === undefined) return text;
  if (decimals.length >= Number(exponent)) return String(Number(text));
  row.refuse(
    'address',
    `Address: the street number ${text} was shortened by a spreadsheet. Write it in full`,
  );
  return text;
}

/** Refuses a row if an undecided column may be part of its address, which could then be another house. */
export function refuseUndecided(row: RowReading, address: string): void {
  const words = shortWordsOf(address);
  const street = (row.columns.get('street_name') ?? row.columns.get('address'))?.[0]?.index ?? 0;
  // A 4 after 4 Oak St is not its house number again.
  const isSaid = ({ text, column }: Cell): boolean =>
    shortWordsOf(text).every((word) => words.includes(word, column.index > street ? 1 : 0));
  const cell = row.unmatchedCells(({ undecided }) => undecided === 'address').find((each) => !isSaid(each));
  if (!cell) return;
  const heading = cell.column.heading || `Column ${cell.column.index + 1}`;
  row.refuse(
    'address',
    `Address: “${heading}” has ${cell.text.slice(0, 50)}, which may be part of it. Match that column, or set it to Not imported`,
  );
}

/** From a column that has it whole, or from its parts. No part is lost, and none is written twice. */
export function streetTextOf(row: RowReading): string {
  const [whole, name] = [row.text('address'), row.text('street_name')];
  if (!whole && !name) return '';
  const number = houseNumberOf(row);
  const parts = [row.text('street_prefix'), row.text('street_suffix'), row.text('street_direction')];
  const ownNumber = houseNumberIn(whole);
  const hasNumber = ` ${whole.replace(/[\s,-]+/g, ' ')}`
    .toLowerCase()
    .includes(` ${number.replace(/[\s-]+/g, ' ').toLowerCase()} `);
  const lacksParts = !ownNumber && !name && parts.some(Boolean) && !/[,\n]/.test(whole);
  const isWhole = number ? hasNumber && !isNumberedStreet(whole) : whole !== '' && !lacksParts;
  if (isWhole && (/[,\n]/.test(whole) || !ownNumber || !parts.some(Boolean))) return whole;
  if (!isWhole && ownNumber && name && !name.startsWith(ownNumber)) {
    row.refuse(
      'address',
      `Address: it says ${ownNumber}, but the street number's own column says ${number}`,
      whole,
    );
    return whole;
  }

  // When house numbers have their own column, "Street" and "Street Address" hold only the rest.
  const rest = tidy(isWhole ? whole.slice(ownNumber?.length) : name || whole);
  // "W" and "West Lake" are two parts, but "W" and "West Lake Dr" in a whole address are one.
  const spelled = (text: string): string[] =>
    name && !isWhole ? text.toLowerCase().split(' ') : shortWordsOf(text);
  const words = spelled(rest);
  const [prefix, suffix, direction] = parts.map((part, index) => {
    const among = isWhole ? words : index === 0 ? words.slice(0, 1) : words.slice(1);
    return words.length > 1 && among.includes(spelled(part).join(' ')) ? '' : part;
  });
  const street = [isWhole ? ownNumber : number, prefix, rest, suffix, direction].filter(Boolean).join(' ');
  if (!/^\d/.test(street)) row.notes.push('The address has no street number');
  return street;
}
