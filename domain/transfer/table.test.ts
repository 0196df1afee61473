import { expect, test } from 'vitest';
import { COLUMN_HEADINGS } from '../contracts/columns.ts';
import { matchHeading } from './headings.ts';
import { matchCells, readCells } from './testing/read-cells.ts';

const HOME = '1 Sample Rd, Mesa, AZ 85201';
const datesOf = ({ rows }) =>
  rows.map(({ contract }) => [contract.contract_acceptance_date, contract.closing_date]);

test('our own headings and the names of the API match their fields', () => {
  for (const [field, heading] of Object.entries(COLUMN_HEADINGS)) {
    expect(matchHeading(heading).target).toBe(field);
    expect(matchHeading(field).target).toBe(field);
  }
});

test.each(
  Object.entries({
    contract_acceptance_date:
      'PurchaseContractDate|PendingDate|UnderContractDate|contractAcceptanceDate|Effective Date|MUTUAL ACCEPTANCE |Date of Acceptance|Ratified',
    closing_date:
      'CloseDate|COEDate|C.O.E.|Settlement|escrowClosingDate|Est. Close Date|Closing (mm/dd/yyyy)|Contract Dates / Closing Date',
    closed_on: 'actualClosingDate|closed_at|SoldDate',
    sale_price: 'ClosePrice|SellingPrice|PriceSold|Sales Price ($)|Financials / Purchase/Sale Price',
    address: 'UnparsedAddress|propertyAddress|Property Address / Full Address',
    mls_number: 'ListingId|MLS #|MLS No.',
    buyer_email: "Buyer's E-mail|Buyer / Email|Buyer 1 Email Address",
    co_buyer_name: 'Buyer 2|Co Buyer',
  }),
)('%s is known by the headings of other programs and of offices', (field, headings) => {
  for (const heading of headings.split('|')) expect(matchHeading(heading)?.target, heading).toBe(field);
});

test("the listing's price and dates, and other look-alikes, are never the sale's", () => {
  const headings = `List Price|ListPrice|AskingPrice|Price (list)|Original Price|Listing Information / Current Price|Listing Date
    |ListingContractDate|AgreementDate|Offer Date|Original Closing Date|Closing Costs|Buyer Address|Buyer Agent Email|List Price ($000)|City (000)`;
  expect(headings.split('|').filter((heading) => matchHeading(heading))).toEqual([]);
  const { rows } = readCells(['Property|Price|Sale Price|Accepted|COE', `${HOME}|500000||1/4/27|2/5/27`]);
  expect(rows[0].contract.sale_price).toBeNull();
});

test('group names above the headings say whose name, address or price a column holds', () => {
  const { table } = readCells([
    'Buyer|||Property|List|Dates|',
    'Name|Email|Address|Address|Price|Accepted|Closing',
    `Ann|ann@example.com|2 Other St|${HOME}|1|1/4/27|2/5/27`,
  ]);
  expect(table.columns.map(({ target }) => target)).toEqual([
    'buyer_name',
    'buyer_email',
    null,
    'address',
    null,
    'contract_acceptance_date',
    'closing_date',
  ]);
});

test.each([
  ['Mailing Address|City|State|Zip|Property Address|City', '||||address|city'],
  ['Buyer|Address|City|Property Address|Zip', 'buyer_name|||address|zipcode'],
  ['Address|Buyer Email Address|City', 'address|buyer_email|city'],
  ['Address|Agent E-mail Address|City', 'address|agent|city'],
  [
    'Buyer|Email|Cell|Seller|Phone|Agent|Email',
    'buyer_name|buyer_email|buyer_phone|seller_name|seller_phone|agent|',
  ],
  ['Buyer|Seller|Email', 'buyer_name|seller_name|'],
])('the bare headings of %s belong to what stands before them', (headings, targets) => {
  const { table } = matchCells([headings, headings]);
  expect(table.columns.map(({ target }) => target ?? '').join('|')).toBe(targets);
});

test("a Contract Date under Listing is the listing agreement's", () => {
  const { table } = matchCells(['Property|Listing|Sale', 'Address|Contract Date|COE']);
  expect(table.columns.map(({ target }) => target)).toEqual(['address', null, 'closing_date']);
});

test("an Email under Agent is not the buyer's beside it", () => {
  const { table } = matchCells(['Property|Buyer|Agent|Dates', 'Address|Name|Email|COE']);
  expect(table.columns[2]).toMatchObject({ heading: 'Agent / Email', target: 'agent' });
});

test('a vague heading does not fill in for a plainer one that is blank', () => {
  const { rows } = readCells(['Property|Contract Date|Acceptance|Price|Sold $', `${HOME}|11/1/26||475000|`]);
  expect(rows[0].contract).toMatchObject({ contract_acceptance_date: null, sale_price: null });
});

test('a row with no status of its own has that of the title over it, unless the user says no', () => {
  const deal = `${HOME}|1/4/27|2/5/27`;
  const lines = [
    'Open escrows - January',
    'Property|Accepted|COE|Status',
    deal,
    'CANCELLED FILES (2)',
    deal,
    'February',
    deal,
    `${deal}|Sold`,
  ];
  const statusesOf = (...given) => readCells(...given).rows.map(({ contract }) => contract.contract_status);
  expect(statusesOf(lines)).toEqual(['Pending', 'Cancelled', 'Cancelled', 'Closed']);
  expect(statusesOf(lines, { matching: { targets: new Map([[4, null]]) } })).toEqual([
    null,
    null,
    null,
    'Closed',
  ]);
  for (const titles of [['Open and closed'], ['Pending', 'Closed'], ['Closed|12']])
    expect(statusesOf([...titles, lines[1], deal])).toEqual([null]);
});

test('titles, repeated headings and totals are passed over, and a half-filled deal is not', () => {
  const { table, rows } = readCells([
    'Escrows|Printed 1/31/2027',
    'Property|Accepted|COE|Price',
    'January 2027',
    `${HOME}|1/4/27|2/5/27|1000`,
    'Subtotal|||1000',
    'Property|Accepted|COE|Price',
    '2 Total Ln',
    '|1/4/27|2/5/27|',
    'Lot on the hill|TBD||90k',
    '3 open files|||91000',
    '|||91000',
    'Grand Total|92782|92846|91000',
  ]);
  expect(rows.map(({ line }) => line)).toEqual([4, 7, 8, 9]);
  expect(table.passedOver.map(({ line }) => line)).toEqual([1, 3, 5, 6, 10, 11, 12]);
});

test('a second table with other columns is refused, not read by the headings of the first', () => {
  const lines = ['Property|Accepted|COE', `${HOME}|1/4/27|2/5/27`, 'Property|COE|Accepted'];
  expect(matchCells(lines).refusal.message).toMatch(/^Row 3 starts a second table/);
});

test('a column shows its order of day and month, or follows the others and says that it was assumed', () => {
  const lines = ['Property|Accepted|COE', `${HOME}|4/1/27|3/5/27`, `${HOME}|13/1/27|4/6/27`];
  const read = readCells(lines);
  expect(datesOf(read)).toEqual([
    ['2027-01-04', '2027-05-03'],
    ['2027-01-13', '2027-06-04'],
  ]);
  expect(read.table.columns.slice(1)).toMatchObject([
    { order: 'day-first', orderAssumed: false },
    { order: 'day-first', orderAssumed: true },
  ]);
  const closingOf = (...given) => datesOf(readCells(...given))[0][1];
  expect(closingOf(lines, { matching: { orders: new Map([[2, 'month-first']]) } })).toBe('2027-03-05');
  expect(closingOf(lines.slice(0, 2))).toBe('2027-03-05');
  expect(closingOf(['Property|Accepted|COE (dd/mm/yy)', lines[1]])).toBe('2027-05-03');
});

test('a column that may have a short year first is not taken for day first', () => {
  const lines = [
    ['Address', 'Acceptance Date', 'Closing Date'],
    ['1 Sample Rd, Mesa, AZ 85201', '27-01-04', '25-02-27'],
  ];
  expect(datesOf(readCells(lines))).toEqual([[null, '2027-02-25']]);
});

test('in a column with both orders, a date that could be either is refused', () => {
  const { rows } = readCells([
    'Property|Accepted|COE',
    ...['13/1/27', '1/14/27', '2/1/27'].map((day) => `${HOME}|${day}|2027-06-01`),
  ]);
  expect(rows.map(({ contract }) => contract.contract_acceptance_date)).toEqual([
    '2027-01-13',
    '2027-01-14',
    null,
  ]);
  expect(rows[2].errors[0].message).toMatch(/can be read two ways/);
});

test('a row that an unquoted comma pushed along is refused', () => {
  const { rows } = readCells([
    'Property|Accepted|COE|Price|Buyer',
    `${HOME}|1/4/27|2/5/27|$450|000|`,
    `${HOME}|1/6/27|2/5/27|$450|000`,
    `${HOME}|1/5/27|2/5/27|450k|`,
  ]);
  expect(rows.map(({ errors }) => errors[0]?.message)).toEqual([
    expect.stringMatching(/more cells than/),
    expect.stringMatching(/cut in two/),
    undefined,
  ]);
});
