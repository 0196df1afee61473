import { expect, test } from 'vitest';
import { readDate } from '../input/read/date.ts';
import { matchHeading } from './headings.ts';
import { ownAgentsAmong } from './own-agent.ts';
import { deadlinesOf } from './read-deadlines.ts';
import { readStatus } from './read-status.ts';
import { DEAL, readCells, readDeal } from './testing/read-cells.ts';

const each = (lists) =>
  Object.entries(lists).flatMap(([meaning, texts]) => texts.split(/\s*\|\s*/).map((text) => [text, meaning]));

test.each(
  each({
    closing_date: `Forecasted Close Date|Planned Settlement Dt|Closing / Settlement Date|Date of Closing (Projected)
      |Anticipated COE|expected_closed_date|Deal Close Date|Amended Closing Date|Escrow Closes On|Hoped-for Closing Date`,
    closed_on: 'Actual Settlement Date|Date Deal Closed|Closed/Settled Date|Recording Date',
    contract_acceptance_date: `Date Offer Was Accepted|Contract Ratified On|Binding Date|Date Under Agreement
      |Mutual Acceptance Dt|Contract Signed Date|Purchase Agreement Effective Date`,
    cancelled_on: 'Contract Cancelled Date|Date Fell Through',
    sale_price: 'Final Sales Price|Deal Value|Total Purchase Price|Contract Value|Sales Volume',
    city: 'Town/City|Property City Name|City or Town|Township',
    state: 'Province/State|State Abbreviation|Site State',
    zipcode: 'ZIP / Post Code|Zip5|Postal/Zip Code|Property Postal Cd',
    address: 'Property Street Address 1|Address of Property|Home Address|Full Street Address',
    apartment: 'Apt/Ste No.|Condo Unit|Unit / Apt Number',
    street_number: 'Hse #|Address Number|Street Num|Civic Number',
    street_prefix: 'St Dir Pfx|Predirectional|Street Compass|Directional',
    street_direction: 'Street Post Dir|Postdirectional|Dir Suffix',
    street_suffix: 'St Sfx|Road Type|Street Designator',
    side: 'Transaction Side|Type of Client|Who We Represent|Agency Type|Buy/Sell Side|Client Role',
    contract_status: 'Status Code|Txn Status|Pipeline Stage|Outcome',
    deal_kind: 'Transaction Type|Property Sub Type|For Sale or Lease|Class|Lease?',
  }),
)('the heading %s means %s', (heading, target) => {
  expect(matchHeading(heading)?.target).toBe(target);
});

test.each(
  `Closing Disclosure Date|Closing Gift Date|Days to Close|Clear to Close Date|Original Close Date|Closing Agent
  |Closing Attorney|Closing Time|Option Termination Date|Listing Effective Date|Loan Amount|Commission Amount|Loan Status
  |Buyer City|Mailing Zip|Number of Units|Unit Type|Listing Agent|Closing Company Address|Execution Time|Closed By`.split(
    /\s*\|/,
  ),
)('the heading %s is none of the fields', (heading) => {
  expect(matchHeading(heading)).toBeUndefined();
});

test('an amended closing date is read before the first one, and a guess is not read beside either', () => {
  const { contract } = readDeal({ ...DEAL, 'Amended Settlement': '2/12/27', 'Closing Party Date': '3/1/27' });
  expect(contract.closing_date).toBe('2027-02-12');
});

test.each(
  each({
    Pending: `PEND|Pndg|P|A/C|U/C|UAG|CTG|Active-Contingent|Pending - Taking Backups|ActiveUnderContract|Under Agreement
      |Active Option Contract|2 - In Escrow|Closing soon|Not yet closed|Pending (Short Sale)
      |Active Kick Out|Pending, back-up offers`,
    Closed:
      'CLSD|Cld|S|Closed Sale|Escrow Closed|Closed - Pending Commission|Sold (co-op)|Closed/Funded|5. Settled',
    Cancelled: `CANC|CXL|Cancelled - Inspection|Contract Terminated|Mutual Release|Fell Apart|Fall Through|DFT|WDN
      |Closed Lost|Rescinded|Back on Market|Buyer cancelled|Terminated (financing)|Did not close
      |Fell out of escrow|Buyer backed out`,
  }),
)('the status %s is %s', (text, status) => {
  expect(readStatus(text)).toEqual({ ok: true, value: status });
});

test.each(
  'C|Expired|Archived|Sold, pending inspection|Pending cancellation|Inspection cancelled|Loan funded|Not cancelled|On hold|Out of escrow|No longer pending|Loan denied'.split(
    '|',
  ),
)('the status %s does not say how the deal stands', (text) => expect(readStatus(text).ok).toBe(false));

test.each([
  [{ 'Client Type': 'Sellers' }, 'seller'],
  [{ Side: 'Buyer Representation' }, 'buyer'],
  [{ Side: 'Listing & Buying' }, 'both'],
  [{ 'Transaction Type': 'Listing / Landlord' }, 'seller'],
  [{ 'Buyer or Seller': 'Seller' }, 'seller'],
  [{ Client: 'Seller' }, 'seller'],
  [{ 'Deal Type': 'Referral' }, null],
  [{ Type: 'S' }, null],
  [{ 'Paid by': 'Seller' }, null],
  [{ 'Property Type': 'Rental', Price: '300k' }, null],
  [{ 'Property Type': 'Land Lease' }, null],
  [{ LandLeaseYN: 'Y' }, null],
])('%j is a sale on the side %s', (cells, side) => {
  expect(readDeal({ ...DEAL, ...cells })).toMatchObject({ errors: [], notes: [], contract: { side } });
});

test.each([
  { 'Property Type': 'Commercial Lease', Price: '90k' },
  { 'Transaction Type': 'Rental', Price: '1,900' },
  { Representing: 'Tenant' },
  { 'Deal Type': 'Purchase / Tenant', Price: '2400' },
  { Status: 'Leased' },
  { 'For Lease': 'Y' },
  { Class: 'RLSE' },
])('%j is refused as a lease', (cells) => {
  expect(readDeal({ ...DEAL, ...cells }).errors[0].message).toMatch(/is a lease/);
});

test.each([
  { 'Expiration Date': '6/1/27' },
  { ContingentDate: '1/4/27' },
  { 'Loan #': '20270115' },
  { 'Appraisal Value': '46401' },
  { 'Earnest Money Due': '$5,000' },
  { 'Earnest Money': '46401' },
  { Title: 'Sample Title Co' },
  { 'Appraisal Ordered': '1/8/27' },
])('%j is no deadline', (cells) => {
  expect(deadlinesOf(readDeal({ ...DEAL, ...cells }).contract)).toEqual([]);
});

test.each(['Inspection', 'Inspection Contingency', 'Inspection Deadline'])(
  "a spreadsheet's serial under %s is a day",
  (heading) => {
    expect(readDeal({ ...DEAL, [heading]: '46401' }).contract.inspection_deadline).toBe('2027-01-14');
  },
);

const readStreet = (headings, cells, matching?) =>
  readCells([`${headings}|City|State|ZIP|Accepted|COE`, `${cells}|Mesa|AZ|85201|1/4/27|2/5/27`], { matching })
    .rows[0];

test.each([
  ['Str No|Pre Dir|Str Name|Str Type|Post Dir', '310||Sample|Ave|NW', '310 Sample Ave NW', null],
  ['Street #|Pfx|Street Name|Suffix', '310|N|Sample|St', '310 N Sample St', null],
  ['Number|Dir|Street Name|Type', '310|N|Sample|St', '310 N Sample St', null],
  ['House #|Dir|Street|Suffix', '310|N|Sample|Pl', '310 N Sample Pl', null],
  ['House #|Dir|Street Name|St Suffix', '310|N|N Sample St|St', '310 N Sample St', null],
  ['House #|Dir|Street Name|St Suffix', '310|W|West Lake|Ct', '310 W West Lake Ct', null],
  ['House #|Street Name', '3.10E+02|Sample St', '310 Sample St', null],
  ['House #|Street', '250|400 S', '250 400 S', null],
  ['Address|Dir|St Suffix', '310 Sample|N|St', '310 N Sample St', null],
  ['Address|Dir|St Suffix', '310 North Sample Street|N|St', '310 North Sample Street', null],
  ['Address|Street Number|Street Name', '#5 40 Sample Rd|40|Sample', '40 Sample Rd', '5'],
  ['Address|Street Number|Street Name', '40 Sample Rd Apt 6, Mesa, AZ 85201|40|Sample', '40 Sample Rd', '6'],
  ['Address|Unit', '21 Sample Ave 3|3', '21 Sample Ave', '3'],
  ['Address|Unit', '21 Sample Ave, B, Mesa, AZ 85201|B', '21 Sample Ave', 'B'],
  ['Address|Unit', '21 Sample Ave Apt 4-B|#4B', '21 Sample Ave', '4B'],
  ['Address|Unit', '3, 21 Sample Ave|3', '21 Sample Ave', '3'],
  ['Address|Unit', '21 Highway 3|3', '21 Highway 3', '3'],
  ['No.|Street', '310|Sample St', '310 Sample St', null],
  ['#|Street', '7|310 Sample St', '310 Sample St', null],
  ['Addr1|Addr2', '310 Sample St|Apt 4', '310 Sample St', '4'],
  ['Street 1|Street 2', '310 Sample St|#4', '310 Sample St', '4'],
  ['Address|Address Line 2', '310 Sample St|Mesa, AZ 85201', '310 Sample St', null],
  ['Address|Condo #', '310 Sample St|4', '310 Sample St', '4'],
  ['Address|Building|Unit', '310 Sample St|A|4', '310 Sample St Bldg A', '4'],
  ['Address|Bldg #', '310 Sample St Building 2|2', '310 Sample St Building 2', null],
  ['Address|Lot|Block', 'TBD Sample Rd|4|B', 'TBD Sample Rd Lot 4 Block B', null],
  ['Address|Quadrant', '310 K St|NW', '310 K St NW', null],
  ['No.|Dir|Street|Type|Quad|Apt', '310|N|Sample|St|NW|4B', '310 N Sample St NW', '4B'],
  ['No.|Street|Type|Dir', '310|Sample|St|N', '310 Sample St N', null],
  ['Street #|Street', '12|12 Mile Rd', '12 12 Mile Rd', null],
  ['Street #|Street', '100|100 South', '100 100 South', null],
  ['Street #|Street', '12|12 Sample Rd', '12 Sample Rd', null],
  ['Address|Beds|Lot Size|Condo|1st Deposit', '310 Sample St|3|7000|N|5000', '310 Sample St', null],
  ['Address', '21 Sample Ave, 3, Mesa, AZ 85201', '21 Sample Ave', '3'],
])('under %s, %s is %s, unit %s', (headings, cells, address, apartment) => {
  expect(readStreet(headings, cells)).toMatchObject({ errors: [], contract: { address, apartment } });
});

test('no address is put together while a column that may be part of it is undecided, or against its own number', () => {
  const row = ['House #|Fraction|Street Name', '310|1/2|Sample St'];
  expect(readStreet(...row).errors[0].message).toMatch(/“Fraction” has 1\/2, which may be part of it/);
  expect(readStreet(...row, { targets: new Map([[1, null]]) }).errors).toEqual([]);
  expect(readStreet(row[0], '310||Sample St').errors).toEqual([]);
  expect(readStreet('Address|House #|Street Name', '42 Sample Rd|40|Sample Rd').errors).toHaveLength(1);
});

test.each([
  ['Address|Door', '310 Sample St|4'],
  ['Address|', '310 Sample St|4B'],
  ['Extra|Buyer|Address', 'Apt 4|Bo|310 Sample St'],
  ['Unit Code|Address', '4B|310 Sample St'],
  ['Address|Phase', '310 Sample St|2'],
  ['Civic|Street', '310|Sample St'],
  ['#|Street', '1|Sample St'],
])('under %s, %s waits for its unmatched column', (headings, cells) => {
  expect(readStreet(headings, cells).errors[0].message).toMatch(/which may be part of it/);
});

test('two rows that differ beside their address are not one deal, even if that column is not imported', () => {
  const row = (door) => `310 Sample St, Mesa, AZ 85201|${door}|1/4/27|2/5/27`;
  for (const matching of [{}, { targets: new Map([[1, null]]) }]) {
    const { rows } = readCells(['Address|Door|Accepted|COE', row(4), row(5), row(4)], { matching });
    expect(rows.map(({ errors }) => errors[0]?.message)).toEqual([
      undefined,
      expect.stringMatching(/that of row 2, but the two differ under “Door”/),
      undefined,
    ]);
  }
});

test.each([
  [
    { Side: 'Listing', Client: 'Bo', 'Client Email': 'bo@example.com' },
    { seller_name: 'Bo', seller_email: 'bo@example.com', buyer_name: null },
  ],
  [
    { 'Client Name': 'Bo', Phone: '602-555-0101', Side: 'Buyer' },
    { buyer_name: 'Bo', buyer_phone: expect.stringMatching(/0101$/) },
  ],
  [
    { Side: 'Both', Client: 'Bo' },
    { buyer_name: null, internal_note: 'Client name: Bo' },
  ],
  [
    { Side: 'Buyer', Buyer: 'Al', Client: 'Bo', 'Client Email': 'bo@example.com' },
    { buyer_name: 'Al', buyer_email: null },
  ],
  [
    { Notes: 'Gate 1234', 'TC Comments': 'Dog', 'Public Remarks': 'Charming' },
    { internal_note: 'Gate 1234\nDog' },
  ],
])('%j is read as %j', (cells, contract) => {
  expect(readDeal({ ...DEAL, ...cells })).toMatchObject({ errors: [], contract });
});

test('a Termination Date is a deadline or a cancellation by its whole column, and is asked about otherwise', () => {
  const read = (cells, matching?) =>
    readCells(
      [
        'Address|Accepted|COE|Termination Date|Status',
        ...cells.map((text, row) => `${row + 1} Sample St, Austin, TX 78701|3/1/27|4/9/27|${text}`),
      ],
      { matching },
    ).rows.map(
      ({ errors, contract }) => errors[0]?.field ?? contract.cancelled_on ?? contract.other_deadlines,
    );
  expect(read(['3/8/27|'])).toEqual(['contract_status']);
  expect(read(['3/8/27|'], { targets: new Map([[3, 'cancelled_on']]) })).toEqual(['2027-03-08']);
  expect(read(['3/8/27|Cancelled', '|Pending'])).toEqual(['2027-03-08', null]);
  expect(read(['3/8/27|Pending'])).toEqual(['Termination Date: 2027-03-08']);
  expect(read(['3/8/27|', '3/15/27|'])).toEqual([
    'Termination Date: 2027-03-08',
    'Termination Date: 2027-03-15',
  ]);
});

test.each([
  'Mon Jan 11 00:00:00 2027',
  'Mon Jan 11 23:30:00 +0000 2027',
  'Mon Jan 11 23:30:00 GMT-07:00 2027',
  'Jan 11 5:00 PM, 2027',
  '5:00 PM 1/11/2027',
  '17:00 EST on January 11, 2027',
  '1/11/2027 by noon',
  '11-JAN-27 12.00.00.000000 AM',
  '2027-01-11T00:00:00-07:00[America/Phoenix]',
  'Jan 11, 2027 at 5 pm Central Time',
])('%s is that day', (text) => {
  expect(readDate(text)).toEqual({ ok: true, value: '2027-01-11' });
});

test.each([
  [['Dana Peña', 'Bo Sample'], ['Dana Peña']],
  [['PENA, D.', 'Dana Other'], ['PENA, D.']],
  [['Dana', 'Bo'], ['Dana']],
  [['Dana@example.com', 'bo@example.com'], ['Dana@example.com']],
  [
    ['Dana', 'D. Peña', 'Bo'],
    ['Dana', 'D. Peña'],
  ],
  [
    ['Dana M. Peña', 'Bo / Dana Peña', 'Bo'],
    ['Dana M. Peña', 'Bo / Dana Peña'],
  ],
  [['Dana Peña', 'D. Peña', 'Diego Peña'], ['Dana Peña']],
  [['Ann', 'Bo'], []],
])('among the agents %j, Dana Peña is %j', (named, own) => {
  expect(ownAgentsAmong(named, 'dana@example.com', 'Dana Peña')).toEqual(own);
});

test('a list of other deadlines keeps the colons and semicolons of its titles', () => {
  const listed = 'Well; septic: both tested: 2027-01-12 17:00; Possession: 2/8/27';
  expect(deadlinesOf(readDeal({ ...DEAL, 'Other deadlines': listed }).contract)).toMatchObject([
    { title: 'Well; septic: both tested', when: '2027-01-12 17:00' },
    { title: 'Possession', when: '2027-02-08' },
  ]);
});
