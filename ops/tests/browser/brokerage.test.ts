import { expect, test } from 'vitest';
import {
  chooseFromMenu,
  expectAccessible,
  fill,
  follow,
  PHONE,
  press,
  see,
  useBrowser,
} from '#ops/testing/browser.ts';
import { waitForMail } from '#workers/outbox/testing/mail-folder.ts';

const browser = useBrowser({ now: '2027-03-10T19:00:00.000Z' });

async function office() {
  const broker = await browser.product.user('broker', { name: 'Bea Broker' });
  const agent = await browser.product.user('agent', { name: 'Al Agent' });
  const { brokerage_id } = (await broker.post('/brokerage', { name: 'Sample Realty' })).body;
  await broker.post('/brokerage/invite', { email: agent.email });
  await agent.post('/brokerage/join', { brokerage_id });
  return { broker, agent };
}

test('a broker founds a brokerage and invites an agent, who sees what will go on file and accepts on a phone', async () => {
  browser.expectFailedRequests(400);
  const { product } = browser;
  const [broker, agent] = [await product.user('broker'), await product.user('agent')];
  await agent.createContract({ address: '1 Open St' });
  const cancelled = await agent.createContract({ address: '2 Private St' });
  await agent.post('/contract/cancel', { contract_id: cancelled, reason: 'title', earnest_money: 'buyer' });

  const desk = await browser.openAs(broker, 'Agent', '/');
  await chooseFromMenu(desk, 'Brokerage');
  await press(desk, 'Set up brokerage');
  await see(desk, 'Brokerage name is required');
  await fill(desk, { 'Brokerage name': 'Sample Realty' });
  await press(desk, 'Set up brokerage');
  await follow(desk, 'Invite your agents');
  // An invitation that was withdrawn can be sent again.
  for (const withdraw of [true, false]) {
    await fill(desk, { Email: agent.email });
    await press(desk, 'Send invitation');
    await see(desk, 'Has not accepted yet');
    if (!withdraw) break;
    await press(desk, `Withdraw: ${agent.email}`);
    await press(desk.getByRole('dialog'), 'Withdraw');
    await desk.getByText('Has not accepted yet').waitFor({ state: 'detached' });
  }
  await expectAccessible(desk);
  await waitForMail(product.mailFolder, agent.email, { subject: /invited you/ });

  const phone = await browser.openAs(agent, 'Agent', '/', PHONE);
  await follow(phone, 'See the invitation');
  await see(phone, '1 open contract of yours will go on file');
  await see(phone, /^1 Open St/);
  await expectAccessible(phone);
  await press(phone, 'Accept and join');
  await see(phone, 'You are an agent of this brokerage.');

  await follow(desk, 'Contracts');
  await see(desk, '1 contract, by closing date');
  await see(desk.getByRole('row', { name: /1 Open St/ }), '2027-0001');

  await press(phone, 'Leave brokerage');
  await press(phone.getByRole('dialog'), 'Leave');
  await see(phone, 'Set Up a Brokerage');
});

test("a broker finds a former member's files, and reassigns one and releases another", async () => {
  // The live notice of the release can arrive before the page has left the contract.
  browser.expectFailedRequests(403);
  const { broker, agent } = await office();
  await agent.createContract({ address: '1 Kept St', buyer_name: 'Elena Muñoz' });
  await agent.createContract({ address: '2 Gone St' });
  const page = await browser.openAs(broker, 'Agent', '/brokerage/members', PHONE);
  await press(page, `Remove: ${agent.email}`);
  await press(page.getByRole('dialog'), 'Remove');
  await see(page, 'Today: 1 member and 2 open contracts');
  await follow(page, 'Contracts');
  await follow(page, '2 open contracts');
  await see(page, 'Agent has left');
  await expectAccessible(page);

  await fill(page, { Search: 'munoz' });
  await see(page, '1 contract, by closing date');
  await page.getByRole('link', { name: /1 Kept St/ }).click();
  await press(page, 'Reassign');
  await fill(page, { 'New agent': broker.email });
  await expectAccessible(page);
  await press(page, 'Reassign contract');
  await page.getByRole('link', { name: 'Edit Workflow' }).waitFor();

  await chooseFromMenu(page, 'Brokerage');
  await page.getByRole('link', { name: /2 Gone St/ }).click();
  await press(page, 'Release');
  await press(page, 'Release contract');
  await see(page, 'The contract was released.');
  await follow(page, 'Transaction Log');
  await see(page.getByRole('row', { name: /2027-0002/ }), /^Released on \w+ \d+, 2027 by \w/);
});

test('an agent finds a deleted contract, cannot edit it, and restores it', async () => {
  const agent = await browser.product.user('agent');
  const contract_id = await agent.createContract();
  await agent.patch('/contract/archive', { contract_id, contract_archive_notes: 'Entered twice' });
  const page = await browser.openAs(agent, 'Agent', `/edit-contract-info/${contract_id}`);
  await see(page, 'Contract Not Found');
  await follow(page, 'Go Home');
  await follow(page, 'Deleted contracts');
  await page.getByRole('link', { name: /4120 E Sample Rd/ }).click();
  await see(page, 'Notes: Entered twice');
  expect(await page.getByRole('link', { name: 'Edit Workflow' }).count()).toBe(0);
  await expectAccessible(page);
  await press(page, 'Restore');
  await page.getByRole('link', { name: 'Edit Workflow' }).waitFor();
  await chooseFromMenu(page, 'Open');
  await see(page.getByRole('table', { name: 'Open Contracts' }), /^4120 E Sample Rd/);
});
