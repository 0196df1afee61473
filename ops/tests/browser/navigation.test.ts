import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import {
  chooseFromMenu,
  expectAccessible,
  follow,
  PHONE,
  press,
  see,
  useBrowser,
} from '#ops/testing/browser.ts';

const now = '2027-03-10T19:00:00.000Z';
const browser = useBrowser({ now });

test.each([
  [
    'Agent',
    [
      'Today',
      'Add Contract',
      'Open',
      'Closed',
      'Subscriptions',
      'Manage Users',
      'Reports',
      'Brokerage',
      'Plans',
      'Import',
    ],
  ],
  ['Buyer', ['Open', 'Closed']],
  ['Seller', ['Open', 'Closed']],
])('the menu of the role %s', async (role, entries) => {
  const page = await browser.openAs(await browser.product.user('user'), role, '/');
  await see(page, 'No contracts found');
  expect(await page.getByRole('navigation').getByRole('link').allTextContents()).toEqual([
    ...entries,
    'About',
    'Share',
  ]);
  await see(page, '© 2027 Closing Countdown');
});

test('a new page gets a title and the focus', async () => {
  const page = await browser.openAs(await browser.product.user('user'), 'Agent', '/', PHONE);
  await see(page, 'No contracts found');
  await chooseFromMenu(page, 'Closed');
  await page.waitForFunction(
    () =>
      document.title === 'Closed Contracts · Closing Countdown' && document.activeElement.tagName === 'MAIN',
  );
  expect(await page.getByRole('navigation').isVisible()).toBe(false);
});

test('the theme follows the system until it is switched, and the choice is kept', async () => {
  const page = await browser.open('/login', { colorScheme: 'dark' });
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await see(page, 'Forgot Password');
  expect(await paper()).toBe('rgb(15, 23, 30)');
  await press(page, 'Switch to light theme');
  await page.reload();
  await see(page, 'Forgot Password');
  expect(await paper()).toBe('rgb(250, 248, 244)');
});

test('an unknown address says so', async () => {
  const page = await browser.open('/no/such/page');
  await see(page, 'Page Not Found');
  await see(page, 'The page you are looking for does not exist.');
  await expectAccessible(page);
  await follow(page, 'Go Home');
  await see(page, 'Your Closing Countdown');
});

test('a stranger may not see a contract, and its buyer may not edit or delete it', async () => {
  browser.expectFailedRequests(403, 404);
  const { product } = browser;
  const [agent, buyer, stranger] = [
    await product.user('user'),
    await product.user('user'),
    await product.user('user'),
  ];
  const id = await agent.createContract({ buyer_email: buyer.email });

  const outsider = await browser.openAs(stranger, 'Agent', `/contract-details/${id}`);
  await see(outsider, 'Not Authorized to view this Contract');
  await see(outsider, 'You can only view contracts that you have been assigned.');
  await expectAccessible(outsider);
  await outsider.goto(`/contract-details/${crypto.randomUUID()}`);
  await see(outsider, 'Contract Not Found');

  // The role picked at login grants nothing.
  const client = await browser.openAs(buyer, 'Agent', `/archive-contract/${id}`);
  await see(client, 'You are not authorized to delete a Contract');
  for (const screen of ['edit-contract-info', 'edit-contract-steps']) {
    await client.goto(`/${screen}/${id}`);
    await see(client, 'Not Authorized to view this Contract');
  }
});

test('the list follows its cursor to the end, earliest closing first, with the days in their colours', async () => {
  const agent = await browser.product.user('user');
  for (const closing_date of ['2027-03-31', '2027-03-20', '2027-03-08', '2027-03-30', '2027-03-21']) {
    await agent.createContract({ contract_acceptance_date: '2027-03-01', closing_date });
  }
  const page = await browser.openAs(agent, 'Agent', '/closed-contracts');
  await page.route('**/api/contracts?*', (route) =>
    route.continue({
      url: `${route
        .request()
        .url()
        .replace(/&limit=\d+/, '')}&limit=2`,
    }),
  );
  await chooseFromMenu(page, 'Open');
  await see(page, '5 contracts');
  await see(page, 'N/A');
  const badges = await page
    .locator('[data-label="Days to Closing"] [data-tone]')
    .evaluateAll((all) => all.map((badge) => `${badge.textContent}: ${badge.dataset.tone}`));
  expect(badges).toEqual([
    '2 days past: red',
    '10 days: red',
    '11 days: yellow',
    '20 days: yellow',
    '21 days: green',
  ]);
});

test('a list that fails to load says why, and can be tried again', async () => {
  browser.expectFailedRequests(503);
  const page = await browser.openAs(await browser.product.user('user'), 'Agent', '/add-contract');
  await page.route(
    '**/api/contracts?*',
    (route) => route.fulfill({ status: 503, json: { error: 'The database is away' } }),
    { times: 1 },
  );
  await chooseFromMenu(page, 'Open');
  await see(page.locator('em'), 'The database is away');
  await expectAccessible(page);
  await press(page, 'Try again');
  await see(page, 'No contracts found');
});

test('a change between the first reply and the start of live updates is not missed', async () => {
  const agent = await browser.product.user('user');
  const contract_id = await agent.createContract({ sale_price: 400_000 });
  const page = await browser.openAs(agent, 'Agent', '/robots.txt');
  const changed = see(page, '$400,000').then(() => agent.editContract(contract_id, { sale_price: 410_000 }));
  await page.route('**/api/live', (route) => changed.then(() => route.continue()));
  await page.goto(`/contract-details/${contract_id}`);
  await see(page, '$410,000');
});

test('the signed-in list needs at most 220 kB of compressed JavaScript', async () => {
  const agent = await browser.product.user('user');
  await agent.createContract();
  const page = await browser.openAs(agent, 'Agent', '/');
  await page.getByRole('table').waitFor();
  const scripts = new Set();
  page.on('response', (response) => /assets\/.*\.js$/.test(response.url()) && scripts.add(response));
  await page.reload();
  await page.getByRole('table').waitFor();
  const sizes = await Promise.all([...scripts].map(async (script) => gzipSync(await script.body()).length));
  expect(sizes.length).toBeGreaterThan(0);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(220_000);
});

test("an agent's menu is one line, or is behind its button", async () => {
  const page = await browser.openAs(await browser.product.user('user'), 'Agent', '/');
  await see(page, 'No contracts found');
  const links = page.getByRole('navigation', { name: 'Main' }).getByRole('link');
  async function linesAt(width) {
    await page.setViewportSize({ width, height: 800 });
    return new Set(await links.evaluateAll((all) => all.map((link) => link.offsetTop))).size;
  }
  expect([await linesAt(1280), await linesAt(896), await linesAt(895), await linesAt(768)]).toEqual([
    1, 1, 0, 0,
  ]);
  await chooseFromMenu(page, 'Closed');
  await see(page, 'Closed Contracts');
});
