import { expect, test } from 'vitest';
import { detailsPath } from '#web/shared/contract/paths.ts';
import { useApp } from '#web/testing/app.ts';
import {
  allText,
  chooseFromMenu,
  eventually,
  fill,
  find,
  follow,
  part,
  partWith,
  press,
  see,
} from '#web/testing/page.ts';
import { waitForMail } from '#workers/outbox/testing/mail-folder.ts';

const app = useApp({ now: '2027-03-10T19:00:00.000Z' });

async function office() {
  const broker = await app.product.user('broker', { name: 'Bea Broker' });
  const agent = await app.product.user('agent', { name: 'Al Agent' });
  const { brokerage_id } = (await broker.post('/brokerage', { name: 'Sample Realty' })).body;
  await broker.post('/brokerage/invite', { email: agent.email });
  await agent.post('/brokerage/join', { brokerage_id });
  return { broker, agent };
}

test('a broker founds a brokerage and invites an agent, who sees what will go on file and accepts', async () => {
  app.expectFailedRequests(400);
  const { product } = app;
  const [broker, agent] = [await product.user('broker'), await product.user('agent')];
  await agent.createContract({ address: '1 Open St' });
  const cancelled = await agent.createContract({ address: '2 Private St' });
  await agent.post('/contract/cancel', { contract_id: cancelled, reason: 'title', earnest_money: 'buyer' });

  const page = await app.openAs(broker, 'Agent', '/');
  await chooseFromMenu(page, 'Brokerage');
  await press(page, 'Set up brokerage');
  await see(page, 'Brokerage name is required');
  await fill(page, { 'Brokerage name': 'Sample Realty' });
  await press(page, 'Set up brokerage');
  await follow(page, 'Invite your agents');
  // An invitation that was withdrawn can be sent again.
  for (const withdraw of [true, false]) {
    await fill(page, { Email: agent.email });
    await press(page, 'Send invitation');
    await see(page, 'Has not accepted yet');
    if (!withdraw) break;
    await press(page, `Withdraw: ${agent.email}`);
    await press(part(page, 'dialog'), 'Withdraw');
    await eventually(() => expect(allText(page, /Has not accepted yet/)).toEqual([]));
  }
  await waitForMail(product.mailFolder, agent.email, { subject: /invited you/ });

  await app.openAs(agent, 'Agent', '/');
  await follow(page, 'See the invitation');
  await see(page, '1 open contract of yours will go on file');
  await see(page, /^1 Open St/);
  await press(page, 'Accept and join');
  await see(page, 'You are an agent of this brokerage.');

  await app.openAs(broker, 'Agent', '/brokerage/members');
  await follow(page, 'Contracts');
  await see(page, '1 contract, by closing date');
  await see(partWith(page, 'row', /1 Open St/), '2027-0001');

  await app.openAs(agent, 'Agent', '/brokerage');
  await press(page, 'Leave brokerage');
  await press(part(page, 'dialog'), 'Leave');
  await see(page, 'Set Up a Brokerage');
});

test("a broker finds a former member's files, and reassigns one and releases another", async () => {
  // The live notice of the release can arrive before the page has left the contract.
  app.expectFailedRequests(403);
  const { broker, agent } = await office();
  await agent.createContract({ address: '1 Kept St', buyer_name: 'Elena Muñoz' });
  await agent.createContract({ address: '2 Gone St' });
  const page = await app.openAs(broker, 'Agent', '/brokerage/members');
  await press(page, `Remove: ${agent.email}`);
  await press(part(page, 'dialog'), 'Remove');
  await see(page, 'Today: 1 member and 2 open contracts');
  await follow(page, 'Contracts');
  await follow(page, '2 open contracts');
  await see(page, 'Agent has left');

  await fill(page, { Search: 'munoz' });
  await see(page, '1 contract, by closing date');
  await follow(page, /1 Kept St/);
  await press(page, 'Reassign');
  await fill(page, { 'New agent': broker.email });
  await press(page, 'Reassign contract');
  await find(page, 'link', 'Edit Workflow');

  await chooseFromMenu(page, 'Brokerage');
  await follow(page, /2 Gone St/);
  await press(page, 'Release');
  await press(page, 'Release contract');
  await see(page, 'The contract was released.');
  await follow(page, 'Transaction Log');
  await see(partWith(page, 'row', /2027-0002/), /^Released on \w+ \d+, 2027 by \w/);
});

test("a broker reassigns all of a former member's open contracts at once, and no others", async () => {
  app.expectFailedRequests(400);
  const { broker, agent } = await office();
  const ids = [await agent.createContract(), await agent.createContract(), await agent.createContract()];
  await agent.post('/contract/cancel', { contract_id: ids[2], reason: 'title', earnest_money: 'buyer' });

  const page = await app.openAs(broker, 'Agent', '/brokerage/members');
  await press(page, `Remove: ${agent.email}`);
  await press(page, 'Remove');
  await press(page, 'Reassign all');
  await press(page, 'Reassign contracts');
  await see(page, /Please choose an agent/);
  await fill(page, { 'New agent': broker.email });
  await press(page, 'Reassign contracts');
  await see(page, '2 contracts went to Bea Broker.');
  await eventually(() => expect(allText(page, /Reassign all/)).toEqual([]));
  const agents = await Promise.all(ids.map(async (id) => (await broker.readContract(id)).agent_email));
  expect(agents).toEqual([broker.email, broker.email, agent.email]);
});

test("a leaver's cancelled file says why it is read-only, and tells the broker what to do", async () => {
  const { broker, agent } = await office();
  const contract_id = await agent.createContract();
  await agent.post('/contract/todo', { contract_id, title: 'Fetch the lockbox' });
  await agent.post('/contract/cancel', { contract_id, reason: 'title', earnest_money: 'buyer' });
  const { brokerage_id } = (await broker.get('/brokerage')).body.brokerage;
  await agent.post('/brokerage/leave', { brokerage_id });
  const why = /This cancelled file is read-only because its agent has left Sample Realty/;

  const page = await app.openAs(agent, 'Agent', detailsPath({ contract_id }));
  await see(page, why);
  expect(allText(page, /Edit Workflow|Delete Contract/)).toEqual([]);
  await follow(page, 'To-dos and notes');
  await see(page, 'Fetch the lockbox');
  await app.openAs(agent, 'Agent', `/edit-contract-info/${contract_id}`);
  await see(page, 'This file is read-only');
  await see(page, why);
  await app.openAs(broker, 'Agent', detailsPath({ contract_id }));
  await see(page, /has left the brokerage, so this file is read-only/);
});

test("a broker's calendar says that it is not the office's", async () => {
  const page = await app.openAs((await office()).broker, 'Agent', '/calendar');
  await follow(page, 'See all of Sample Realty');
  await see(page, 'No contracts on file yet');
});
