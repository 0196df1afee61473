import { expect, test } from 'vitest';
import { formatPhone, phoneLink } from '../phone.ts';
import { calendarDate } from './date.ts';
import { email } from './email.ts';
import { dollars } from './money.ts';
import { contactPhone, mobilePhone } from './phone.ts';
import { line, note } from './text.ts';

const read = (schema, input) => schema.safeParse(input).data;

test.each([
  [450000, 450000],
  ['$450,000.00', 450000],
  ['1.005k', 1005],
  ['1.2M', 1200000],
  [9999999999.99, 9999999999.99],
  [0, 0],
  ['USD 450 000', 450000],
  ['450.000', undefined],
  ['TBD', undefined],
  ['45,00', undefined],
  [-1, undefined],
  ['-$5', undefined],
  [0.001, undefined],
  [1e21, undefined],
  ['abc', undefined],
  [true, undefined],
])('the price %j reads as %j', (input, amount) => {
  expect(read(dollars('Price'), input)).toBe(amount);
});

test.each([
  ['2028-02-29', true],
  ['1990-01-01', true],
  ['2100-12-31', true],
  ['2027-02-29', false],
  ['2027-13-01', false],
  ['1989-12-31', false],
  ['2101-01-01', false],
  ['3/5/27', false],
])('%s is a date: %s', (text, valid) => {
  expect(calendarDate('Date').safeParse(text).success).toBe(valid);
});

test.each([
  [" O'Brien+x@Example.COM ", "o'brien+x@example.com"],
  ['a@example.com, b@example.com', undefined],
  ['a@example.com\nBcc: b@example.com', undefined],
  ['a@localhost', undefined],
  ['a..b@example.com', undefined],
])('the address %j reads as %j', (text, address) => {
  expect(read(email(), text)).toBe(address);
});

test('phone numbers are read as people write them', () => {
  for (const text of ['(602) 555 0100', '602.555.0100', '+1 602-555-0100', '6025550100'])
    expect(read(mobilePhone, text)).toBe('+16025550100');
  expect(['555 0100', '602 555 0100 x1'].map((text) => read(mobilePhone, text))).toEqual([
    undefined,
    undefined,
  ]);
  expect(read(contactPhone, '+44 20 7946 0000')).toBe('+44 20 7946 0000');
  expect(formatPhone('602-555-0100 ext. 12')).toBe('(602) 555 0100 x12');
  expect(phoneLink('602-555-0100 ext. 12')).toBe('tel:+16025550100;ext=12');
});

test('text keeps every character that can be stored, and a line stays one line', () => {
  expect(read(line('Name'), ' Zoë 🏠\r\n\t<b> ')).toBe('Zoë 🏠 <b>');
  expect(read(note('Note'), 'one\r\ntwo')).toBe('one\ntwo');
  expect(
    ['a\0b', 'a\ud800b'].flatMap((text) => [read(line('Name'), text), read(note('Note'), text)]),
  ).toEqual(Array(4).fill(undefined));
  expect([5000, 5001].map((length) => note('Note').safeParse('x'.repeat(length)).success)).toEqual([
    true,
    false,
  ]);
});
