import { beforeEach, expect, test } from 'vitest';
import {
  chooseFromMenu,
  expectAccessible,
  expectFilled,
  field,
  fill,
  press,
  see,
  useBrowser,
} from '#ops/testing/browser.ts';

const browser = useBrowser();

const CHECK_THE_DATES =
  'Please check the dates. Both dates are required and closing date must be after acceptance date.';
const CONTRACT = {
  'Street Address': '12 Example St',
  City: 'Tempe',
  State: 'AZ',
  'ZIP Code': '85281',
  'Acceptance Date': '2027-03-01',
  'Closing Date': '2027-04-15',
};

let agent;
let page;
beforeEach(async () => {
  agent = await browser.product.user('user');
  page = await browser.openAs(agent, 'Agent', '/add-contract');
});

const stored = async () => (await agent.get('/contracts')).body.Items;

test('every mistake is named at once, nothing is stored, and the form stays filled', async () => {
  await press(page, 'Create Contract');
  for (const message of [
    'Address is required',
    'City is required',
    'State is required',
    'ZIP code is required',
    CHECK_THE_DATES,
  ])
    await see(page, message);
  expect(await field(page, 'Street Address').evaluate((input) => input === document.activeElement)).toBe(
    true,
  );
  await expectAccessible(page);

  const wrong = { ...CONTRACT, 'ZIP Code': '852', 'Closing Date': '2027-03-01' };
  await fill(page, wrong);
  await press(page, 'Create Contract');
  await see(page, 'ZIP code must have 5 digits, or 5 and 4');
  await see(page, CHECK_THE_DATES);
  await expectFilled(page, wrong);
  expect(await stored()).toEqual([]);
});

test("the server's refusal is shown on its field", async () => {
  browser.expectFailedRequests(400);
  const late = { ...CONTRACT, 'Acceptance Date': '2100-12-25', 'Closing Date': '2100-12-30' };
  await fill(page, late);
  await fill(page.getByRole('group', { name: 'Inspection Completed' }), { Days: '12' });
  await press(page, 'Create Contract');
  await see(
    page.getByRole('region', { name: 'Contract Dates' }),
    'Every step must fall between 1990 and 2100',
  );
  await expectFilled(page, late);
});

test('the preview fits a short escrow, and asks for each deadline that would fall outside it', async () => {
  await fill(page, { 'Acceptance Date': '2027-03-01', 'Closing Date': '2027-03-15' });
  await see(page, '14 days in escrow');
  const outside = () => page.getByText(/^The usual days give/).allTextContents();
  const dates = () =>
    page
      .getByRole('listitem')
      .locator('time')
      .evaluateAll((all) => all.map((time) => time.dateTime));
  expect(await outside()).toEqual([expect.stringContaining('Tuesday, Mar 16, after closing')]);
  await press(page, 'Keep Mar 16 all the same');
  await see(page, 'Falls after closing');
  await fill(page.getByRole('group', { name: /seller response received/ }), { Due: 'omit' });

  await fill(page, { 'Closing Date': '2027-03-02' });
  await see(page, '1 day in escrow');
  expect(await outside()).toContainEqual(expect.stringContaining('Saturday, Feb 27, before acceptance'));
  expect(new Set(await dates())).toEqual(new Set(['2027-03-01', '2027-03-02']));
});

test('the time zone is asked only where the state has two, with a suggestion that can be overruled', async () => {
  await fill(page, CONTRACT);
  expect(await field(page, 'Time Zone').count()).toBe(0);
  await fill(page, { State: 'TX', 'ZIP Code': '79901' });
  await expect.poll(() => field(page, 'Time Zone').inputValue(), { timeout: 20_000 }).toBe('America/Denver');
  await fill(page, { 'Time Zone': 'America/Chicago', 'ZIP Code': '79902', Representing: 'seller' });
  await press(page, 'Create Contract');
  await see(page, 'Central');
  const body = await agent.readContract(page.url().split('/').at(-1));
  expect(body).toMatchObject({ time_zone: 'America/Chicago', side: 'seller' });
});

test('a lost answer, a retry and a double click make one contract', async () => {
  browser.expectFailedRequests(503);
  const keys = [];
  await page.route('**/api/contract', async (route) => {
    keys.push(route.request().headers()['idempotency-key']);
    const response = await route.fetch();
    await route.fulfill(keys.length === 1 ? { status: 503, json: { error: 'Unavailable' } } : { response });
  });
  await fill(page, CONTRACT);
  await press(page, 'Create Contract');
  await see(page, /it is safe to try again/);
  await expectFilled(page, CONTRACT);
  await page.getByRole('button', { name: 'Create Contract' }).dblclick();
  await see(page, 'Workflow Timeline');
  expect(keys[0]).toMatch(/^[\da-f-]{36}$/);
  expect(new Set(keys).size).toBe(1);
  expect(await stored()).toHaveLength(1);
});

test('leaving, or logging out, asks before typing is thrown away', async () => {
  await fill(page, { City: 'Tempe' });
  await chooseFromMenu(page, 'Logout');
  await see(page, 'Leave without saving?');
  await expectAccessible(page);
  await press(page, 'Keep editing');
  await expectFilled(page, { City: 'Tempe' });
  await chooseFromMenu(page, 'Closed');
  await press(page, 'Discard changes');
  await see(page, 'Closed Contracts');
});
