import { tidy } from '../input/read/reading.ts';
import { SHORT_FORMS } from '../places/street-words.ts';
import type { RowReading } from './row-reading.ts';

const shortWordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .replaceAll('.', '')
    .split(/[\s,]+/)
    .map((word) => SHORT_FORMS.get(word) ?? word);

const HOUSE_NUMBER = /^\d+[a-z]?(?= \S)/i;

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

/** An address put together without such a column could be another house. */
function refuseUndecided(row: RowReading, street: string): void {
  const words = shortWordsOf(street);
  const cell = row
    .undecidedCells()
    .find(({ text }) => !shortWordsOf(text).every((word) => words.includes(word)));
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
  const ownNumber = HOUSE_NUMBER.exec(whole)?.[0];
  const hasNumber = ` ${whole.replace(/[\s,-]+/g, ' ')}`
    .toLowerCase()
    .includes(` ${number.replace(/[\s-]+/g, ' ').toLowerCase()} `);
  const isWhole = number ? hasNumber : whole !== '';
  if (isWhole && (/[,\n]/.test(whole) || !ownNumber || !parts.some(Boolean))) return whole;
  if (!isWhole && ownNumber && name && !name.startsWith(ownNumber)) {
    row.refuse(
      'address',
      `Address: it says ${ownNumber}, but the street number's own column says ${number}`,
      whole,
    );
    return whole;
  }

  // Beside a column of house numbers, "Street" and "Street Address" hold only the rest.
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
  refuseUndecided(row, street);
  if (name && !/^\d/.test(street)) row.notes.push('The address has no street number');
  return street;
}
