import { expect, test } from 'vitest';
import { DEAL, readCells, readDeal } from './testing/read-cells.ts';

const NO_PARTS = { City: undefined, State: undefined, ZIP: undefined };

test.each([
  [
    { ...NO_PARTS, Address: '12 Example St Apt 3\nCambridge, Massachusetts 2139' },
    { address: '12 Example St', apartment: '3', city: 'Cambridge', state: 'MA', zipcode: '02139' },
  ],
  [{ Address: '4120 E Sample Rd, Phoenix, AZ 85018' }, { address: '4120 E Sample Rd', city: 'Phoenix' }],
  [
    { ...NO_PARTS, 'City/State/Zip': 'Mesa, AZ 85201' },
    { address: '4120 E Sample Rd', city: 'Mesa', zipcode: '85201' },
  ],
  [
    {
      Address: undefined,
      StreetNumber: '15.0',
      StreetDirPrefix: 'N',
      StreetName: 'Sample',
      StreetSuffix: 'Way',
      PostalCodePlus4: '123',
    },
    { address: '15 N Sample Way', zipcode: '85018-0123' },
  ],
  [
    { Address: undefined, streetNumber: '15', streetAddress: 'Sample Way', unit: '#4' },
    { address: '15 Sample Way', apartment: '4' },
  ],
  [
    { Address: '9 Sample Rd #2', 'Apartment/unit': 'Apt 4' },
    { address: '9 Sample Rd #2', apartment: 'Apt 4' },
  ],
  [
    { State: 'new jersey', ZIP: '="07030"' },
    { state: 'NJ', zipcode: '07030' },
  ],
  [
    { Accepted: '46391', COE: '5-Mar-2027' },
    { contract_acceptance_date: '2027-01-04', closing_date: '2027-03-05' },
  ],
  [
    { Price: '$0.00', EMD: 'N/A', 'Actual Closing Date': '0001-01-01T00:00:00' },
    { sale_price: null, earnest_money: null, contract_status: null },
  ],
  [{ Price: '3.1250050E+05' }, { sale_price: 312500.5 }],
  [
    { Buyer: "'=Ann", 'Seller First Name': 'Sam', 'Seller Last Name': 'Sample' },
    { buyer_name: '=Ann', seller_name: 'Sam Sample' },
  ],
  [
    { Representing: 'Listing', 'Loan Type': 'FHA', HOA: 'Y', 'Time zone': 'Pacific' },
    { side: 'seller', financing: 'fha', hoa: true, time_zone: 'America/Los_Angeles' },
  ],
  [
    { 'Closed Date': '2/8/27' },
    { contract_status: 'Closed', closing_date: '2027-02-05', closed_on: '2027-02-08' },
  ],
  [
    { COE: undefined, SoldDate: '2/8/27' },
    { contract_status: 'Closed', closing_date: '2027-02-08' },
  ],
  [
    { COE: undefined, 'Closed Date': '4/8/27' },
    { contract_status: null, closing_date: '2027-04-08' },
  ],
  [
    { Status: 'Archived', deadDate: '1/20/27' },
    { contract_status: 'Cancelled', cancelled_on: '2027-01-20' },
  ],
  [
    { 'Closed?': 'Y', 'Cancelled?': 'FALSE' },
    { contract_status: 'Closed', closed_on: null },
  ],
  [
    { 'Closed?': 'No', 'Cancelled?': 'x' },
    { contract_status: 'Cancelled', cancelled_on: null },
  ],
  [{ 'Closed?': 'No' }, { contract_status: 'Pending' }],
])('%j is read as %j', (cells, contract) => {
  expect(readDeal({ ...DEAL, ...cells })).toMatchObject({ contract, errors: [] });
});

test.each([
  [{ COE: '3/5' }, 'closing_date', /has no year/],
  [{ COE: '2027-01-04' }, 'closing_date', /must be after acceptance/],
  [{ Accepted: undefined, 'Listing Date': '1/4/27' }, 'contract_acceptance_date', /no column is matched/],
  [{ Unit: '2-Jan' }, 'apartment', /turned into a date/],
  [{ ZIP: '8501' }, 'zipcode', /not a ZIP code/],
  [{ Address: '1 Sample Rd, Phoenix, AZ 85201' }, 'zipcode', /the address says 85201/],
  [{ Status: 'Archived' }, 'contract_status', /Pending, Closed or Cancelled/],
])('%j is refused for its %s', (cells, field, cause) => {
  const row = readDeal({ ...DEAL, ...cells });
  expect(row.errors).toEqual([{ field, message: expect.stringMatching(cause) }]);
  expect(row.input).toBeUndefined();
});

test.each([
  [{ COE: '2/5/72' }, /more than a year/],
  [{ Price: '2400' }, /if it is a rent/],
])('%j can be read, but is worth a look', (cells, note) => {
  expect(readDeal({ ...DEAL, ...cells })).toMatchObject({ errors: [], notes: [expect.stringMatching(note)] });
});

test('the default state fills a missing one, and never stands in for a wrong one', () => {
  const stateOf = (State) => readDeal({ ...DEAL, State }, { state: 'TX' }).contract.state;
  expect(['', 'AZ', 'Ontario'].map(stateOf)).toEqual(['TX', 'AZ', null]);
});

test('of two columns for one field the better is used with a note, and two equal ones must agree', () => {
  expect(readDeal({ ...DEAL, 'Revised COE': '2/12/27' })).toMatchObject({
    contract: { closing_date: '2027-02-12' },
    notes: [expect.stringMatching(/“Revised COE” has 2\/12\/27, which is used/)],
  });
  const { rows } = readCells([
    [...Object.keys(DEAL), 'COE'],
    [...Object.values(DEAL), '2/12/27'],
  ]);
  expect(rows[0].errors[0].message).toMatch(/two columns disagree/);
});

test.each(['Price ($000)', "Sale Price ($000's)", 'Price (in thousands)', 'Sale price $K', 'Price [000s]'])(
  'under %s, a bare amount is in thousands',
  (heading) => {
    const priceOf = (text) => readDeal({ ...DEAL, [heading]: text }).contract.sale_price;
    expect(['450', '$449.9', '1,250', '450k', '1.2M', '0'].map(priceOf)).toEqual([
      450_000,
      449_900,
      1_250_000,
      450_000,
      1_200_000,
      null,
    ]);
    expect(readDeal({ ...DEAL, [heading]: '450,000' })).toMatchObject({
      contract: { sale_price: null },
      notes: [expect.stringContaining('may be in dollars')],
    });
  },
);

test.each([
  '602-555-0100 / 480-555-0101',
  'cell 602-555-0100, office 480-555-0101',
  '602-555-0100\n480-555-0101',
  '602-555-0100 or 480-555-0101',
])('of the two numbers in %j the first is kept, and the other is named', (text) => {
  expect(readDeal({ ...DEAL, 'Buyer phone': text })).toMatchObject({
    contract: { buyer_phone: '602-555-0100' },
    errors: [],
    notes: [expect.stringContaining('480-555-0101 is left out')],
  });
});

test.each([
  [{ Price: '4.5E+05' }, 'sale_price', /shortened/],
  [{ 'MLS #': '1.23457E+11' }, 'mls_number', /shortened/],
  [{ Buyer: '#REF!' }, 'buyer_name', /spreadsheet error/],
  [{ Buyer: 'x'.repeat(201) }, 'buyer_name', /at most 200/],
  [{ 'Buyer phone': '602-555-0100 / 555-0101' }, 'buyer_phone', /Buyer phone/],
  [{ 'Buyer email': 'ask Dana' }, 'buyer_email', /Buyer email/],
  [{ 'Client Type': 'Investor' }, 'side', /not buyer, seller or both/],
  [{ 'Time zone': 'Local' }, 'time_zone', /not a time zone/],
  [{ EMD: '1% of price' }, 'earnest_money', /Earnest money/],
  [{ Status: 'Closed', 'Closed on': 'last week' }, 'closed_on', /not a date/],
])('%j is not needed, so the row comes in without its %s and keeps the text', (cells, field, cause) => {
  const row = readDeal({ ...DEAL, ...cells });
  expect(row).toMatchObject({
    errors: [],
    notes: [expect.stringMatching(cause)],
    input: { city: 'Phoenix' },
  });
  expect(row.contract[field]).toBeNull();
  expect(row.contract.internal_note).toContain(Object.values(cells).at(-1));
});
