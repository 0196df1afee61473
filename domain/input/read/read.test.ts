import { describe, expect, test } from 'vitest';
import { guardText, unguardText } from '../spreadsheet-text.ts';
import { readAddress } from './address.ts';
import { dependsOnOrder, orderProvedBy, readDate } from './date.ts';
import { readEmail } from './email.ts';
import { readPhone } from './phone.ts';
import { readState, readZip } from './place.ts';
import { readPrice } from './price.ts';
import { readUnit } from './street.ts';

const READERS = [readPrice, readDate, readPhone, readEmail, readState, readZip, readUnit, readAddress];
const reads = (value) => ({ ok: true, value });
const refused = (why) => ({ ok: false, reason: expect.stringContaining(why) });

test.each(['', ' \u00a0', 'N/A', 'n/a', '#N/A', 'TBD', 't.b.d.', '-', '—', 'None'])('%j is empty', (text) => {
  for (const reader of READERS) expect(reader(text)).toEqual(reads(null));
});

test('a huge value is refused unread, and is not repeated in the reason', () => {
  for (const reader of READERS)
    expect(reader('1 '.repeat(100_000))).toEqual({ ok: false, reason: `“${'1 '.repeat(20)}…” is too long` });
});

describe('prices', () => {
  test.each([
    [
      450000,
      ['450000', '$450,000.00', ' $ 450,000 ', '450k', '450 K', 'USD 450,000', '450000 usd', 'US$450,000'],
    ],
    [
      450000,
      ['450\u202f000', '450\u00a0000,00', '450.000,00', '450000,00', '450000.000', '0.45 million', '450000.'],
    ],
    [1250000, ['1.25M', '$1.25 MM', '1.250M', '1,250k', '1.250.000']],
    [312500.5, ['312500.50', '312500.50000000001']],
    [1005, ['1.005k']],
    [0, ['0', '$0.00']],
    [null, [' $-   ']],
  ])('%j', (amount, texts) => {
    for (const text of texts) expect(readPrice(text), text).toEqual(reads(amount));
  });

  test.each([
    ['450.000', 'could mean $450,000 or $450'],
    ['-$5', 'negative'],
    ['($5,000)', 'negative'],
    ['4.5E+05', 'lost digits'],
    ['0.001', 'whole cents'],
    ...['450,00', '45,0000', '1,25M', '1,250M', '€450,000', '400-450k', '450 500k 2', '$', '3%'].map(
      (text) => [text, 'not an amount'],
    ),
  ])('%s is refused: %s', (text, why) => expect(readPrice(text)).toEqual(refused(why)));
});

describe('dates', () => {
  test.each([
    '3/5/27',
    '03/05/2027',
    '3-5-27',
    '3.5.2027',
    '5-Mar-2027',
    '05MAR27',
    '5 March 2027',
    'March 5, 2027',
    "Mar. 5 '27",
    'Friday, March 5th, 2027',
    'Fri 3/5/27',
    '3/5/27 (Fri)',
    'the 5th day of March, 2027',
    '2027-03-05',
    '2027/3/5',
    '20270305',
    '2027-03-05T23:30:00-07:00',
    '2027-03-05T00:00:00.000Z',
    '2027-03-05 17:00:00 UTC',
    '3/5/2027 12:00:00\u202fAM',
    'March 5, 2027 at 5 p.m. MST',
    '\u200e3/\u200e5/\u200e2027',
    '2027‑03‑05',
  ])('%s', (text) => expect(readDate(text)).toEqual(reads('2027-03-05')));

  test('only a date in numbers follows the order given', () => {
    for (const text of ['5/3/27', 'March 5, 2027', '2027-03-05'])
      expect(readDate(text, { order: 'day-first' })).toEqual(reads('2027-03-05'));
    expect(
      ['1/13/27', '13/1/27', '3/5/27', '13/13/27', '2027-01-13', 'Fri 5/3/27'].map(orderProvedBy),
    ).toEqual(['month-first', 'day-first', null, null, null, 'day-first']);
    expect(['3/5/27', '5/5/27', '5-Mar-27'].map(dependsOnOrder)).toEqual([true, false, false]);
  });

  test('a number is a date only when asked', () => {
    expect(readDate('46451')).toEqual(refused('not a date'));
    expect(readDate('46451.75', { serials: 1900 })).toEqual(reads('2027-03-05'));
    expect(readDate('44989', { serials: 1904 })).toEqual(reads('2027-03-05'));
    expect(readDate('2027', { serials: 1900 })).toEqual(refused('between 1990 and 2100'));
  });

  test.each(['0001-01-01T00:00:00', '1/1/0001 12:00:00 AM', '01-Jan-0001', '0000-00-00', '1/0/1900'])(
    '%s was never set',
    (text) => expect(readDate(text)).toEqual(reads(null)),
  );

  test.each([
    ['3/5', 'no year'],
    ['5-Mar', 'no year'],
    ['March 5 at 17:00', 'no year'],
    ['March 2027', 'no day'],
    ['2/29/27', 'not a day on the calendar'],
    ['13/1/27', 'when the month comes first'],
    ['Monday, March 5, 2027', 'is a Friday'],
    ['3/5/1927', 'between 1990 and 2100'],
    ['3/5/202', 'not a date'],
    ['3/5/27 or 3/8/27', 'not a date'],
  ])('%s is refused: %s', (text, why) => expect(readDate(text)).toEqual(refused(why)));
});

test.each([
  ['602.555.0100', reads('602.555.0100')],
  ['\u202a+1 (602) 555‑0100\u202c', reads('+1 (602) 555-0100')],
  ['tel:+1-602-555-0100;ext=12', reads('(602) 555 0100 x12')],
  ['602/555/0100 extension 7', reads('(602) 555 0100 x7')],
  ['Cell: 602 555 0100', reads('602 555 0100')],
  ['6025550100.0', reads('(602) 555 0100')],
  ['+44 20 7946 0000', reads('+44 20 7946 0000')],
  ['(+47) 2255/0100', reads('+4722550100')],
  ['555-0100', refused('no area code')],
  ['602-555-0100 / 602-555-0101', refused('more than one')],
  ['602 555 01000', refused('not a phone number')],
  ['6.02556E+09', refused('not a phone number')],
])('the phone number %j', (text, reading) => expect(readPhone(text)).toEqual(reading));

test('an email address is found in what mail programs copy, and never chosen among several', () => {
  for (const text of [
    ' Ann@Example.COM\u00a0',
    'mailto:ann@example.com?subject=Hi',
    '"Lee, Ann" <ann@example.com>;',
    'Ann (ann@example.com)',
    'ann@example.com <mailto:ann@example.com>',
    'ann @ example.com.',
    "'ann@example.com'",
  ])
    expect(readEmail(text), text).toEqual(reads('ann@example.com'));
  for (const text of [
    'a@example.com; b@example.com',
    'A <a@example.com>, B <b@example.com>',
    'ba@example.com <a@example.com>',
  ])
    expect(readEmail(text), text).toEqual(refused('more than one'));
  for (const text of ['ann lee@example.com', 'ann@example', 'Ann Lee'])
    expect(readEmail(text), text).toEqual(refused('not an email address'));
});

test('states and ZIP codes', () => {
  for (const text of ['az', ' ARIZONA', 'Ariz.', 'US-AZ', 'AZ - Arizona', 'Arizona (AZ)'])
    expect(readState(text), text).toEqual(reads('AZ'));
  for (const text of ['Ontario', 'AZ - Texas']) expect(readState(text)).toEqual(refused('not a US state'));
  expect(
    ['2139', '2139-1234', '21391234', '021391234', '02139 1234'].map((text) => readZip(text, 'MA').value),
  ).toEqual(['02139', ...Array(4).fill('02139-1234')]);
  expect(readZip('901', 'PR')).toEqual(reads('00901'));
  for (const [text, state] of [['8501', 'AZ'], ['213', 'MA'], ['850188'], ['K1A 0B1']])
    expect(readZip(text, state), text).toEqual(refused('not a ZIP code'));
});

describe('an address on one line', () => {
  test.each([
    ['4120 E Sample Rd, Phoenix, AZ 85018', '4120 E Sample Rd||Phoenix|AZ|85018'],
    ['12 Example St #3, Cambridge, MA 2139', '12 Example St|3|Cambridge|MA|02139'],
    [
      '88 W Example Ave, Unit 12B, Tempe, Arizona, 85281-1234, USA',
      '88 W Example Ave|12B|Tempe|AZ|85281-1234',
    ],
    ['Apt. 4, 9 Sample Way\nRound Rock TX 78664', '9 Sample Way|4|Round Rock|TX|78664'],
    ['9 Sample Way Apt B Round Rock TX 78664', '9 Sample Way|B|Round Rock|TX|78664'],
    ['12 Park Ave St Louis MO 63101', '12 Park Ave||St Louis|MO|63101'],
    ['1 Sample St NW Washington DC 20001', '1 Sample St NW||Washington|DC|20001'],
    ['1 Sample St, Charleston, West Virginia', '1 Sample St||Charleston|WV|'],
    ['1 Sample St, New York, New York 10001', '1 Sample St||New York|NY|10001'],
    ['1 Sample St, Hartford, CT 06103', '1 Sample St||Hartford|CT|06103'],
    ['1 Sample St, Port Washington', '1 Sample St||Port Washington||'],
    ['1 Sample St, Ste. Genevieve, MO 63670', '1 Sample St||Ste. Genevieve|MO|63670'],
    ['1 Sample St - Phoenix, AZ', '1 Sample St||Phoenix|AZ|'],
    ['1 Sample St, Phoenix, Maricopa County, AZ', '1 Sample St||Phoenix|AZ|'],
    ['1 Sample St, Washington', '1 Sample St||Washington||'],
    ['1 Sample St, Mesa 85201', '1 Sample St||Mesa||85201'],
    ['7 Placeholder Ct', '7 Placeholder Ct||||'],
    ['7 Placeholder Ct, 85201', '7 Placeholder Ct||||85201'],
    ['15 Sample St NE', '15 Sample St NE||||'],
    ['15 Sample St Unit 1204', '15 Sample St|1204|||'],
    ['5 County Road 12345', '5 County Road 12345||||'],
    ['5 County Road #12', '5 County Road #12||||'],
    ['3 Suite Dreams Ln', '3 Suite Dreams Ln||||'],
  ])('%j', (text, parts) => {
    const { address, apartment, city, state, zipcode } = readAddress(text).value;
    expect([address, apartment, city, state, zipcode].join('|')).toBe(parts);
  });

  test.each([
    ['100 Broadway New York NY 10001', 'needs a comma'],
    ['1 Sample St N Las Vegas NV 89030', 'needs a comma'],
    ['1 Sample St, Phoenix, XX 85018', 'not a US state'],
    ['1 Sample St, Phoenix ZA 85018', 'not a US state'],
    ['1 Sample St, Phoenix, AZ 8501', 'not a ZIP code'],
  ])('%s is refused: %s', (text, why) => expect(readAddress(text)).toEqual(refused(why)));
});

test.each([
  ['=1+1', "'=1+1"],
  ["'=1+1", "''=1+1"],
  ['+16025550100', "'+16025550100"],
  ['02139', '02139\t'],
  ['123456789012345678', '123456789012345678\t'],
  ['1-2', '1-2\t'],
  ['12E3', '12E3\t'],
  ['85018', '85018'],
  ['2027-03-05', '2027-03-05'],
  ["'Tis", "'Tis"],
])('%j goes into a spreadsheet as %j, and comes back', (text, cell) => {
  expect(guardText(text)).toBe(cell);
  expect(unguardText(cell)).toBe(text);
});
