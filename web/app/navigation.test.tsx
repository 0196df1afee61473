import { expect, test } from 'vitest';
import { useApp } from '#web/testing/app.ts';
import { all, follow, part, press, see, textsOf } from '#web/testing/page.ts';

const now = '2027-03-10T19:00:00.000Z';
const app = useApp({ now });

test.each([
  [
    'Agent',
    [
      'Today',
      'All Files',
      'Calendar',
      'Add Contract',
      'Open',
      'Closed',
      'Reports',
      'Brokerage',
      'Plans',
      'Templates',
      'Import',
      'Manage Users',
      'Subscriptions',
    ],
  ],
  ['Buyer', ['Open', 'Closed', 'Calendar']],
  ['Seller', ['Open', 'Closed', 'Calendar']],
])('the menu of the role %s', async (role, entries) => {
  const page = await app.openAs(await app.product.user('user'), role, '/');
  await see(page, 'No contracts found');
  expect(textsOf(all(part(page, 'navigation', 'Main'), 'link'))).toEqual([...entries, 'About', 'Share']);
  await see(page, '© 2027 Closing Countdown');
});

test('an unknown address says so', async () => {
  const page = await app.open('/no/such/page');
  await see(page, 'Page Not Found');
  await see(page, 'The page you are looking for does not exist.');
  await follow(page, 'Go Home');
  await see(page, 'Your Closing Countdown');
});

test('a stranger may not see a contract, and its buyer may not edit or delete it', async () => {
  app.expectFailedRequests(403, 404);
  const { product } = app;
  const [agent, buyer, stranger] = [
    await product.user('user'),
    await product.user('user'),
    await product.user('user'),
  ];
  const id = await agent.createContract({ buyer_email: buyer.email });

  const outsider = await app.openAs(stranger, 'Agent', `/contract-details/${id}`);
  await see(outsider, 'Not Authorized to view this Contract');
  await see(outsider, 'You can only view contracts that you have been assigned.');
  await app.goTo(`/contract-details/${crypto.randomUUID()}`);
  await see(outsider, 'Contract Not Found');

  // The role picked at login grants nothing.
  const client = await app.openAs(buyer, 'Agent', `/archive-contract/${id}`);
  await see(client, 'You are not authorized to delete a Contract');
  for (const screen of ['edit-contract-info', 'edit-contract-steps']) {
    await app.goTo(`/${screen}/${id}`);
    await see(client, 'Not Authorized to view this Contract');
  }
});

test('the list follows its cursor to the end, earliest closing first, with the days in their colours', async () => {
  const agent = await app.product.user('user');
  for (const closing_date of ['2027-03-31', '2027-03-20', '2027-03-08', '2027-03-30', '2027-03-21']) {
    await agent.createContract({ contract_acceptance_date: '2027-03-01', closing_date });
  }
  app.intercept('GET /api/contracts', (request, forward) => {
    const url = new URL(request.url);
    url.searchParams.set('limit', '2');
    return forward(new Request(url, request));
  });
  const page = await app.openAs(agent, 'Agent', '/');
  for (const shown of [2, 4]) {
    await see(page, `More than ${shown} contracts`);
    await press(page, 'Show more');
  }
  await see(page, '5 contracts');
  await see(page, 'N/A');
  const badges = [...page.querySelectorAll('[data-label="Days to Closing"] [data-tone]')].map(
    (badge) => `${badge.textContent}: ${badge.dataset.tone}`,
  );
  expect(badges).toEqual([
    '2 days past: red',
    '10 days: red',
    '11 days: yellow',
    '20 days: yellow',
    '21 days: green',
  ]);
});

test('a list that fails to load says why, and can be tried again', async () => {
  app.failNext('GET /api/contracts', 'The database is away');
  const page = await app.openAs(await app.product.user('user'), 'Agent', '/');
  await see(part(page, 'emphasis'), 'The database is away');
  await press(page, 'Try again');
  await see(page, 'No contracts found');
});

test('a change between the first reply and the start of live updates is not missed', async () => {
  const agent = await app.product.user('user');
  const contract_id = await agent.createContract({ sale_price: 400_000 });
  const changeFirst = async (_, forward) => {
    await see(document.body, '$400,000');
    await agent.editContract(contract_id, { sale_price: 410_000 });
    return forward();
  };
  app.intercept('GET /api/live', changeFirst, { times: 1 });
  const page = await app.openAs(agent, 'Agent', `/contract-details/${contract_id}`);
  await see(page, '$410,000');
});
