import { expect, test } from 'vitest';
import {
  chooseFromMenu,
  expectAccessible,
  field,
  fill,
  follow,
  PHONE,
  press,
  see,
  useBrowser,
} from '#ops/testing/browser.ts';

// Noon on Wednesday in Phoenix. A contract accepted on March 1 has its third step due today.
const browser = useBrowser({ now: '2027-03-03T19:00:00.000Z' });

const section = (page, name) => page.getByRole('region', { name, exact: true });
const stepsOf = async (agent, id) => (await agent.readContract(id)).steps;

function loseNextSave(page) {
  browser.expectFailedRequests('ERR_FAILED');
  return page.route('**/api/contract', (route) => route.abort(), { times: 1 });
}

test("a coordinator sees every agent's work in one click, and finishes each step in one more", async () => {
  const { product } = browser;
  const [coordinator, ana, bo] = await Promise.all([
    product.user('tc'),
    product.user('ana', { name: 'Ana' }),
    product.user('bo', { name: 'Bo' }),
  ]);
  for (const agent of [ana, bo]) await agent.patch('/sub-users', { subscription_users: [coordinator.email] });
  const [anas, bos] = [
    await ana.createContract({ address: '1 Ana St' }),
    await bo.createContract({ address: '2 Bo St' }),
  ];

  const page = await browser.openAs(coordinator, 'Transaction Coordinator', '/');
  await page.waitForURL('/select-agent');
  await chooseFromMenu(page, 'Today');
  await see(section(page, 'Overdue'), '2 steps');
  await see(section(page, 'Due Today'), '2 steps');
  // The next steps are due in eight days.
  expect(await section(page, 'Next 7 Days').count()).toBe(0);
  await expectAccessible(page);

  await press(page, 'Done: Inspection Scheduled, 1 Ana St');
  await see(page, '“Inspection Scheduled” is done');
  expect((await stepsOf(ana, anas))[2]).toMatchObject({ status: 'Completed', completed_on: '2027-03-03' });
  await see(section(page, 'Due Today'), '1 step');
  // The second half of a double click lands on the step that has moved up, and must leave it open.
  await page.getByRole('button', { name: /^Done: Inspection Sch/ }).dispatchEvent('click', { detail: 2 });
  await press(page, 'Undo');
  await see(section(page, 'Due Today'), '2 steps');

  await fill(page, { Agent: 'Bo' });
  await follow(section(page, 'Overdue'), '2 Bo St');
  await follow(page, 'People');
  await follow(page, 'Back to Contract');
  await follow(page, 'Back to Today');
  await see(section(page, 'Overdue'), '1 step');
  for (const box of await page.getByRole('checkbox').all()) await box.check();
  await press(page, 'Mark as done');
  await see(page, '2 steps are done');
  await see(page, 'Nothing is due');
  expect((await stepsOf(bo, bos)).slice(1, 3).map(({ status }) => status)).toEqual([
    'Completed',
    'Completed',
  ]);
  expect((await stepsOf(ana, anas)).slice(1, 3).map(({ status }) => status)).toEqual([
    'Not Started',
    'Not Started',
  ]);
});

test('a step that is done by keyboard hands the focus to the next one', async () => {
  const agent = await browser.product.user('agent');
  await agent.createContract();
  const page = await browser.openAs(agent, 'Agent', '/today');
  await section(page, 'Overdue').getByRole('button').press('Enter');
  await section(page, 'Overdue').waitFor({ state: 'detached' });
  expect(await page.locator(':focus').getAttribute('aria-label')).toMatch(/^Select Inspection Scheduled/);
});

test('a step that starts a clock asks for its day, moves the dates, and is undone with them', async () => {
  const agent = await browser.product.user('agent');
  const id = await agent.createContract({ contract_acceptance_date: '2027-02-25' });
  const before = await stepsOf(agent, id);
  const page = await browser.openAs(agent, 'Agent', '/today', PHONE);
  await press(page, 'Done: Repairs request (BINSR) sent to Listing agent, 4120 E Sample Rd');
  await fill(page, { 'Completion date': '2027-03-04' });
  await see(page, 'That day has not come yet');
  expect(await page.getByRole('button', { name: 'Enter the day' }).isDisabled()).toBe(true);
  await fill(page, { 'Completion date': '2027-03-02' });
  await see(page, 'Move these dates too?');
  const { y, height } = await page.getByRole('button', { name: /^It happened/ }).boundingBox();
  expect(y + height).toBeLessThan(PHONE.viewport.height);
  await expectAccessible(page);
  await loseNextSave(page);
  await press(page, 'It happened on Tuesday, Mar 2');
  await page.getByRole('dialog').getByRole('alert').waitFor();
  await press(page, 'It happened on Tuesday, Mar 2');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect((await stepsOf(agent, id)).slice(5, 7).map((step) => step.due_date)).toEqual([
    '2027-03-07',
    '2027-03-12',
  ]);

  await loseNextSave(page);
  await press(page, 'Undo');
  await page.getByRole('alert').waitFor();
  await press(page, 'Undo');
  await expect.poll(() => stepsOf(agent, id), { timeout: 20_000 }).toEqual(before);

  await follow(page.getByRole('main').getByRole('listitem').first(), '4120 E Sample Rd');
  await press(page, 'Mark as done: step 3');
  await page.getByRole('button', { name: 'Undo: step 3' }).waitFor();
  expect((await stepsOf(agent, id))[2].status).toBe('Completed');
  await page.keyboard.press('Enter');
  await expect.poll(() => stepsOf(agent, id), { timeout: 20_000 }).toEqual(before);
  await press(page, 'Mark as done: step 5');
  await see(page.getByRole('dialog'), 'When did this happen?');
});

test('a contract is found from any page by keyboard alone, and the calendar has an address', async () => {
  const agent = await browser.product.user('agent');
  await agent.createContract();
  const id = await agent.createContract({ address: '9 Other Rd', seller_name: 'Mei Nakamura' });
  const page = await browser.openAs(agent, 'Agent', '/today');
  await press(page, 'Add to calendar');
  expect(await field(page, 'Calendar address').inputValue()).toBe((await agent.get('/calendar')).body.url);
  await press(page, 'Revoke this address');
  await press(page, 'Revoke');
  await see(page, 'The old address no longer works. This is your new one.');
  expect(await field(page, 'Calendar address').inputValue()).toBe((await agent.get('/calendar')).body.url);
  // Search does not open over a dialog, which it would throw away.
  await page.keyboard.press('Control+k');
  expect(await page.locator('dialog').count()).toBe(1);
  await press(page, 'Close');

  await page.keyboard.press('Control+k');
  await page.keyboard.type('naka');
  await see(page, '1 contract');
  await expectAccessible(page);
  // Enter does not have to wait for the results.
  await page.keyboard.type('mura');
  await page.keyboard.press('Enter');
  await page.waitForURL(`/contract-details/${id}`);
});

test('the open list shows what is next and what is late, in pages and in the order chosen', async () => {
  const agent = await browser.product.user('agent');
  await Promise.all(
    Array.from({ length: 51 }, (_, index) =>
      agent.createContract({ address: `${index + 1} Main St`, sale_price: index }),
    ),
  );
  const page = await browser.openAs(agent, 'Agent', '/');
  await fill(page, { Order: 'Highest price first' });
  const first = page.getByRole('row').nth(1);
  for (const text of ['Open Escrow File - Earnest money deposited', '1 of 13 done', '1 overdue'])
    await first.getByText(text).waitFor();
  await first.getByRole('link', { name: /^51 Main St/ }).waitFor();
  await press(page, 'Next');
  await see(page, 'Page 2 of 2');
  await first.getByRole('link', { name: /^1 Main St/ }).waitFor();
});
