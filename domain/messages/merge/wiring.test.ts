import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isNamedAsWiring, looksLikeWiring } from './wiring.ts';

// 011000015 is the Federal Reserve Bank of Boston's own routing number. Every account is made up.
test.each([
  'Routing 011000015, account 123456789012',
  'Please send it to 011000015 / 55501234',
  'ABA: 011-000-015\nAcct: 1234 5678 90',
  'account 4821, routing 0110 0001 5',
  '0 1 1 0 0 0 0 1 5 then 9 8 7 6 5 4 3',
  '011000015 987654321',
  'RTN 011.000.015 A/C 602-555-0100',
  'Routing 01100-0015, account 99887766',
  'routing０１１００００１５account１２３４５６７８',
  'Routing 011\u200b000\u00ad015, account 1234\u20605678',
  `Routing 011000015\n\n${'Thank you. '.repeat(200)}\n\n7700123456`,
  'Routing 011000015, checking 123-456-7890',
  'RoutingNumber:011000015 AccountNumber:123-456-7890',
  'Routing for the loan: 011000015, then 55501234',
  'Escrow 011000015, account 55501234',
  'Escrow 011000015 / 55501234',
  'Wire it to escrow 011000015, 55501234',
  '⑆011000015⑆ 0012345678⑈',
  'Updated wiring instructions are at https://example.com/pay',
  'Your wire details:\n\nwww.example.com/pay',
])('%j looks like wiring instructions', (text) => expect(looksLikeWiring(text)).toBe(true));

test.each([
  'Routing 011000016, account 123456789012',
  'MLS 011000015',
  'MLS 011000015. Call (602) 555 0100, 602-555-0101 or +44 20 7946 0958 by 2027-03-05 or 03/05/2027.',
  'MLS 011000015 at $450000, or $1,250,000.00',
  '1 Main St, Agawam, MA 01100-0015. Escrow 20270012345',
  'Parcel 011-00-0015, loan number 7700123456',
  'APN: 011-000-015. Title order 5550123',
  'PIN 14-01-100-0015-0000',
  'Re: 011000015\nPlease quote 011000015 when you call',
  'Loan #011000015, NMLS 1234567',
  'MLS 011000015 and escrow number 55501234. You need no account.',
  'Sam Sample, license SA011000015\nOffice 6025550100',
  'Call 602 555 0110\n00015 Main St',
  '000000000 and 123456789',
  '991000012 has a right check digit but no district, and 12345678',
  'Never wire money on the word of an e-mail. Confirm the routing number and account number by phone.',
  'Never trust wiring instructions in an e-mail: https://example.com/advice',
  'Call the title company for wiring instructions. The report is at https://example.com/report',
  'Call us for wiring instructions\n\nSam Sample\nwww.example.com',
])('%j does not', (text) => expect(looksLikeWiring(text)).toBe(false));

test('any routing number with any account is caught, however the digits are grouped', () => {
  const digits = (min, max) => fc.array(fc.nat(9), { minLength: min, maxLength: max });
  const routing = fc
    .tuple(fc.constantFrom([0, 2], [1, 2], [2, 6], [3, 2]), digits(6, 6))
    .map(([district, rest]) => {
      const first = [...district, ...rest];
      const sum = first.reduce((total, digit, place) => total + digit * [3, 7, 1][place % 3], 0);
      return [...first, (10 - (sum % 10)) % 10];
    });
  const gaps = fc.array(fc.constantFrom('', '', '', ' ', '-', '.', '\u2013', '\u00a0'), {
    minLength: 17,
    maxLength: 17,
  });
  const spaced = (number, between) =>
    number.map((digit, place) => (place ? between[place] : '') + digit).join('');
  fc.assert(
    fc.property(routing, digits(4, 17), gaps, (bank, account, between) =>
      looksLikeWiring(
        `Routing number: ${spaced(bank, between)}\nAccount number: ${spaced(account, between)}`,
      ),
    ),
    { seed: 20270301, numRuns: 2000 },
  );
});

test('a document is known by its name, and an advisory passes', () => {
  const names = [
    'Wire Instructions.pdf',
    'wiring_instr.PDF',
    'Wire-Transfer-Instructions',
    'Wiring info.pdf',
    'Title wire details.pdf',
    'Instructions for wiring funds.pdf',
    'Wire Fraud Advisory.pdf',
    'Wire fraud information.pdf',
    'Instructions on wire fraud.pdf',
    'Escrow instructions.pdf',
  ];
  expect(names.map(isNamedAsWiring)).toEqual([...Array(6).fill(true), ...Array(4).fill(false)]);
});
