import { beforeAll, expect, test, vi } from 'vitest';
import { stageAuditedOffice } from '#ops/testing/audited-office.ts';
import { readExport } from '#ops/verify/read-export.ts';
import { exportFaults } from '#ops/verify/verify-export.ts';
import { useApp } from '#web/testing/app.ts';
import { download } from '#web/testing/download.ts';
import {
  allText,
  chooseFromMenu,
  click,
  fill,
  find,
  follow,
  part,
  partWith,
  press,
  see,
  textsOf,
} from '#web/testing/page.ts';

// The questions that an auditor asks of a broker, answered on the app's screens.
const app = useApp({ now: '2027-08-10T19:00:00.000Z' });
let broker;
let agent;

beforeAll(async () => {
  vi.stubEnv('TZ', 'America/Phoenix');
  ({ broker, agent } = await stageAuditedOffice(app.product));
  return vi.unstubAllEnvs;
});

const row = (where, text) => partWith(where, 'row', new RegExp(text));
const addresses = (page) =>
  textsOf(page.querySelectorAll('tbody a'))
    .map((text) => text.split(',')[0])
    .sort();

async function openFile(address) {
  const page = await app.openAs(broker, 'Agent', '/brokerage');
  await follow(page, new RegExp(address));
  return page;
}

test('"Show me the transaction log, cancelled deals included"', async () => {
  const page = await app.openAs(broker, 'Agent', '/');
  await follow(page, 'See all of Sample Realty');
  await follow(page, 'Transaction Log');
  await see(row(page, '2027-0003'), 'May 29, 2027 · Inspection');
  expect(addresses(page)).toEqual(['1 Punctual St', '2 Slipped St', '3 Fallen St', '4 Midnight St']);

  await fill(page, { 'As of': '2027-05-28' });
  await see(row(page, '2027-0003'), 'Pending');
  const { name, text } = await download(page, 'Download CSV');
  expect(name).toBe('transaction-log-as-of-2027-05-28.csv');
  expect(text).toContain('2027-0003,Pending,3 Fallen St');
  expect(text).toContain(',2027-05-29T06:59:59.999Z,');
  await press(page, 'Back to now');
  await see(row(page, '2027-0003'), 'Cancelled');
  expect((await download(page, 'Download CSV')).text).toMatch(
    /2027-0003,Cancelled,.*,Inspection,Returned to the buyer/,
  );
});

test('"Who moved this date, when, and from what?"', async () => {
  const page = await openFile('2 Slipped St');
  await follow(page, 'History');
  await fill(page, { Step: 'closing' });
  const entries = await find(page, 'list', 'History entries');
  const entry = () => [...entries.children].find((each) => each.textContent.includes('Moved'));
  await see(entry, /^Moved the closing date .* from Jun 25, 2027 to Jul 09, 2027\.$/);
  await see(entry, agent.email);
  await see(entry, 'Jun 18, 2027, 10:15 AM MST');
  await see(entry, /The loan is late$/);
});

test('"Show me your review"', async () => {
  const page = await openFile('1 Punctual St');
  await press(page, 'Review');
  await fill(page, { 'Note (optional)': 'Disclosures are on file' });
  await press(page, 'Sign off');
  await see(page, /Reviewed by Sam Sample.* on Aug 10, 2027, 12:\d\d PM MST/);
  await see(page, 'Disclosures are on file');
  await follow(page, 'History');
  await see(page, /^Signed off a review/);

  await chooseFromMenu(page, 'Brokerage');
  await fill(page, { Review: 'needed' });
  await see(page, '3 contracts, by closing date');
  await follow(page, 'Transaction Log');
  await see(row(page, '2027-0001'), 'Aug 10, 2027');
});

test('"What was pending on June 30?"', async () => {
  const page = await app.openAs(broker, 'Agent', '/reports');
  await find(page, 'link', 'Pending 0 $0');
  await fill(page, { 'As of': '2027-06-30' });
  await see(page, 'As of Jun 30, 2027, 11:59 PM MST');
  await see(page, /^You are looking at the past/);
  expect(new URLSearchParams(location.search).get('as_of')).toBe('2027-07-01T06:59:59.999Z');
  await follow(page, 'Pending 2 $1,000,000');
  await see(page, '2 contracts, by closing date');
  expect(addresses(page)).toEqual(['2 Slipped St', '4 Midnight St']);
  await follow(page, /4 Midnight St/);
  await see(page, 'As it stood on Jun 30, 2027, 11:59 PM MST');
  await see(page, 'Pending');
});

test('"Show me that nothing was altered"', async () => {
  const page = await openFile('3 Fallen St');
  await follow(page, 'History');
  await see(page, 'No alteration found');
  const { path } = await download(page, 'Signed JSON');
  expect(exportFaults(await readExport(path))).toEqual([]);
});

test.each([
  ['$1,100,000: Closed by Month', 'Closed contracts', ['1 Punctual St', '2 Slipped St', '4 Midnight St']],
  [
    '40 days: Days from Acceptance to Closing',
    'Closed contracts',
    ['1 Punctual St', '2 Slipped St', '4 Midnight St'],
  ],
  ['25%: Fall-through', 'Cancelled contracts', ['3 Fallen St']],
  ['67%: How Far Closings Slip', 'Closed after the date first agreed', ['2 Slipped St', '4 Midnight St']],
  [
    /%: On Time by Step$/,
    'Contracts with a completed step',
    ['1 Punctual St', '2 Slipped St', '4 Midnight St'],
  ],
])('the headline %s opens the contracts that it counts', async (headline, heading, expected) => {
  const page = await app.openAs(broker, 'Agent', '/reports');
  await follow(page, headline);
  await see(page, heading);
  await see(page, /by closing date$/);
  expect(addresses(page)).toEqual(expected);
});

test("an agent's reports hold the right figures, for any period", async () => {
  app.expectFailedRequests(400);
  const page = await app.openAs(agent, 'Agent', '/reports');
  const report = (name) => part(page, 'region', name);
  await see(report('Days from Acceptance to Closing'), '40 days is the median. The average is 42.');
  await see(report('Fall-through'), '25% were cancelled: 1 of the 4 deals that ended.');
  await see(report('How Far Closings Slip'), /^67% closed after .* Median: 4 days late/);
  await find(report('On Time by Step'), 'link', /^1 late: Recording/);
  await click(() => allText(report('Closed by Month'), 'Show as a table')[0]);
  await see(row(report('Closed by Month'), 'Jun 2027'), '$900,000');
  await click(() => row(report('Closed by Month'), 'Jul 2027')().querySelector('a'));
  await see(page, 'Closed in Jul 2027');
  await see(page, '1 contract, by closing date');
  expect(addresses(page)).toEqual(['2 Slipped St']);

  await follow(page, 'Back to Reports');
  await fill(page, { Period: 'Other dates', From: '2027-06-01', To: '2027-06-30' });
  await see(page, 'My contracts, Jun 01, 2027 to Jun 30, 2027');
  await app.goTo(location.pathname + location.search);
  await find(page, 'link', 'Closed 2 $900,000');
  expect((await download(page, 'Download CSV')).text).toContain('Summary,Cancelled,0,0');

  await app.goTo('/reports?as_of=yesterday');
  await see(page, /^as_of must be an instant/);
  await press(page, 'Back to now');
  await find(page, 'link', 'Closed 3 $1,100,000');
});
