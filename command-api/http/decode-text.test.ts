import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodeText } from './decode-text.ts';

const NAMES =
  'Ann|José|Muñoz|MUÑOZ|Zoë|Peña|Müller|François|O’Brien|Ángel|Søren|Ann – Bo|Ann\u00a0Lee|“Bo”|½'.split('|');
const HEADINGS = 'Address,City,State,ZIP,Accepted,COE,Buyer\r\n';
const row = (name) => `1 Sample Rd,Mesa,AZ,85201,1/4/27,2/5/27,${name}\r\n`;
const TEXTS = [
  '',
  ...NAMES.flatMap((name) => [HEADINGS + row(name), `MAIL_FROM=${name}\n`]),
  HEADINGS + row('Ann').repeat(9000) + row('Muñoz'),
];

test.each([
  ['utf-8', false],
  ['utf-8', true],
  ['utf-16le', true],
  ['utf-16be', true],
  ['utf-16le', false],
  ['windows-1252', false],
])('%s, with a byte-order mark: %s, is read by one accent, wherever it stands', (encoding, addBOM) => {
  for (const text of TEXTS) expect(decodeText(iconv.encode(text, encoding, { addBOM }))).toBe(text);
});
