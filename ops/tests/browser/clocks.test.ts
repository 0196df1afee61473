import { beforeAll, expect, test } from 'vitest';
import {
  expectAccessible,
  expectFilled,
  fill,
  follow,
  PHONE,
  press,
  see,
  useBrowser,
} from '#ops/testing/browser.ts';

// Day 9 of a contract accepted on March 1.
const browser = useBrowser({ now: '2027-03-10T19:00:00.000Z' });

let agent;
beforeAll(async () => {
  agent = await browser.product.user('agent');
});

const dueDates = async (id) => (await agent.readContract(id)).steps.map((step) => step.due_date.slice(5));
const rowOf = (page, title) => page.getByRole('row').filter({ has: page.getByText(title, { exact: true }) });
const drawingOf = (page) => page.getByRole('region', { name: 'From Acceptance to Keys' });

test("a repair request delivered on day 6 and answered on day 8 makes the buyer's deadline day 13", async () => {
  const id = await agent.createContract();
  const page = await browser.openAs(agent, 'Agent', `/edit-contract-steps/${id}`, PHONE);
  await fill(page, { 'Status of step 5': 'Completed' });
  await see(page, 'When did step 5 really happen?');
  await expectFilled(page, { 'Completion date of step 5': '' });
  await press(page, 'Save Changes');
  await see(page, 'Completion date is required');

  await fill(page, { 'Completion date of step 5': '2027-03-07' });
  await see(page, 'Saving moves it to Friday, Mar 12');
  await see(page, /^5 days after the completion of "Repairs request .*" is Friday, Mar 12$/);
  await expectAccessible(page);
  await press(page, 'Save Changes');

  await follow(page, 'Edit Workflow');
  await fill(page, { 'Status of step 6': 'Completed', 'Completion date of step 6': '2027-03-09' });
  await see(page, 'Saving also moves 3 other dates');
  await press(page, 'Save Changes');
  await see(page, 'Workflow Timeline');
  const row = rowOf(page, 'Buyer Response to Seller BINSR Response');
  await see(row, 'Mar 14, 2027');
  await see(row, 'Falls on a Sunday');
  await see(row, 'Contract deadline');
  await see(row, /^5 days after the completion of/);
  await expectAccessible(page);
  expect((await dueDates(id)).slice(4, 9)).toEqual(['03-11', '03-12', '03-14', '03-15', '03-20']);
});

test('a date that was left behind is offered to the team, and not to the buyer', async () => {
  const buyer = await browser.product.user('buyer');
  const id = await agent.createContract({ buyer_email: buyer.email });
  await agent.editContract(id, { steps: [{ step: 5, status: 'Completed', completed_on: '2027-03-07' }] });

  const client = await browser.openAs(buyer, 'Buyer', `/contract-details/${id}`);
  await see(client, 'The signed contract governs.');
  expect(await client.getByRole('main').getByRole('button').allTextContents()).toEqual(['Add to calendar']);

  const page = await browser.openAs(agent, 'Agent', `/contract-details/${id}`);
  await see(page, /^Its count now gives Friday, Mar 12/);
  await press(page, 'Move step 6');
  await page.getByRole('checkbox', { name: /Apprisal Completed/ }).uncheck();
  await expectAccessible(page);
  await press(page, 'Save these dates');
  await see(page, /^Its count now gives Tuesday, Mar 23/);
  expect((await dueDates(id)).slice(5, 9)).toEqual(['03-12', '03-17', '03-18', '03-27']);
});

test('the drawing reads in the order of time, and its pins never touch, on a phone or on paper', async () => {
  // Fourteen days crowd the default plan, and leave steps after closing.
  const id = await agent.createContract({ closing_date: '2027-03-15' });
  const page = await browser.openAs(agent, 'Agent', `/contract-details/${id}`, {
    ...PHONE,
    colorScheme: 'dark',
  });
  await see(rowOf(page, 'Apprisal Completed'), 'Falls after closing');
  const entries = drawingOf(page).locator('ol > li');
  const spoken = await entries.evaluateAll((all) => all.map((entry) => entry.lastChild.textContent));
  expect(spoken.slice(0, 5)).toEqual([
    'Monday, Mar 1: Contract Accepted. Done.',
    'Tuesday, Mar 2: Open Escrow File - Earnest money deposited. Overdue.',
    'Wednesday, Mar 3: Inspection Scheduled. Overdue.',
    'Today, Mar 10',
    'Thursday, Mar 11: Inspection Completed. Contract deadline.',
  ]);
  await expectAccessible(page);

  for (const [media, width] of [
    ['screen', 360],
    ['screen', 700],
    ['screen', 1280],
    ['print', 720],
  ]) {
    await page.setViewportSize({ width, height: 740 });
    await page.emulateMedia({ media });
    if (media === 'print') await page.getByText('For everyone on the contract, as of').waitFor();
    const pins = await entries
      .locator('[title]:visible')
      .evaluateAll((all) => all.map((pin) => pin.getBoundingClientRect().toJSON()));
    const touches = (one, other) =>
      one !== other && Math.abs(one.x - other.x) < one.width && Math.abs(one.y - other.y) < one.height;
    expect(pins.length).toBeGreaterThanOrEqual(12);
    expect(pins.filter((pin) => pins.some((other) => touches(pin, other)))).toEqual([]);
  }
});

test("a state plan's cut-off and the file's numbers are on the details page", async () => {
  const id = await agent.createContract({
    ...{ state: 'TX', zipcode: '78704', plan: 'texas', financing: 'cash' },
    terms: { inspection: { days: 7 } },
  });
  const page = await browser.openAs(agent, 'Agent', `/edit-contract-info/${id}`);
  await fill(page, { 'Earnest Money': '5,000', 'MLS Number': '6801', 'Escrow Number': 'E-417' });
  await press(page, 'Save Changes');
  for (const text of ['$5,000', '6801', 'E-417', 'Texas (TREC)'])
    await see(page.getByRole('region', { name: 'About This File' }), text);
  await see(rowOf(page, 'Option period ends'), 'Mar 08, 2027 by 5:00 PM');
});
