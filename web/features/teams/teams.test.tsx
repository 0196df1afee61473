import { expect, test } from 'vitest';
import { uniqueEmail } from '#ops/testing/product.ts';
import { useApp } from '#web/testing/app.ts';
import {
  all,
  arriveAt,
  check,
  chooseFromMenu,
  eventually,
  expectFilled,
  field,
  fill,
  find,
  follow,
  logIn,
  part,
  partWith,
  press,
  see,
  textsOf,
} from '#web/testing/page.ts';
import { waitForMail } from '#workers/outbox/testing/mail-folder.ts';

const app = useApp({ now: '2027-03-10T19:00:00.000Z' });

const COORDINATOR = 'Transaction Coordinator';
const [ANA, BEN, CY, DEE, ED] = ['ana', 'ben', 'cy', 'dee', 'ed'].map(uniqueEmail);

const setTeam = (agent, ...subscription_users) => agent.patch('/sub-users', { subscription_users });
const sidesOf = async (agent) => (await agent.get('/sub-users')).body.Items[0].sides;
const menuOf = (page) => textsOf(all(part(page, 'navigation', 'Main'), 'link'));
const rowOf = (page, email) => partWith(page, 'listitem', email);
const optionsOf = async (page, label) => textsOf((await field(page, label)).options);

async function add(page, email) {
  await fill(page, { 'Add New User': email });
  await press(page, 'Add User');
}

async function choose(page, agent) {
  await fill(page, { 'Select Agent Email': agent.email });
  await press(page, 'Submit');
  await arriveAt('/');
}

test('a member leaves and blocks an agent from their account, and unblocks them', async () => {
  const [agent, member] = await Promise.all(['agent', 'member'].map((who) => app.product.user(who)));
  await setTeam(agent, member.email);
  const page = await app.openAs(member, COORDINATOR, '/select-agent');
  await follow(page, 'your account');
  await press(page, `Leave the team of ${agent.email}`);
  await check(page, /Block this agent/);
  await press(page, 'Leave');
  await see(page, `You left the team of ${agent.email}.`);
  expect((await setTeam(agent, member.email)).status).toBe(403);
  await press(page, `Unblock ${agent.email}`);
  await eventually(() => expect(textsOf(all(page, 'listitem')).join()).not.toContain(agent.email));
  expect((await setTeam(agent, member.email)).status).toBe(200);
});

test('an agent adds a coordinator for one side, who is mailed, and later removes them', async () => {
  const { product } = app;
  const [agent, coordinator] = [await product.user('agent'), await product.user('coordinator')];
  const page = await app.openAs(agent, 'Agent', '/');
  await chooseFromMenu(page, 'Manage Users');
  await fill(page, { Side: 'Seller side' });
  await see(page, 'See and edit your contracts that represent the seller or both sides');
  await add(page, coordinator.email);
  await press(page, 'Save Changes');
  await see(page, 'Users updated successfully');
  expect((await waitForMail(product.mailFolder, coordinator.email)).text).toContain(agent.email);
  expect(await sidesOf(agent)).toEqual({ [coordinator.email]: 'seller' });

  await press(page, 'Remove');
  await see(page, `Saving ends access for ${coordinator.email}`);
  await press(page, 'Save Changes');
  await see(page, 'Users updated successfully');
  expect(await sidesOf(agent)).toEqual({});
});

test("a coordinator's whole path: added, at work on one side, removed, and on to another agent", async () => {
  app.expectFailedRequests(403);
  const { product } = app;
  const [agent, other] = [await product.user('agent', { name: 'Alex Agent' }), await product.user('other')];
  const coordinator = await product.user('coordinator', { name: 'Casey Coordinator' });
  await agent.createContract({ address: '1 Listing Ln', side: 'seller' });
  await agent.createContract({ address: '2 Offer Way', side: 'buyer' });

  const page = await app.open('/login');
  await logIn(page, coordinator, COORDINATOR);
  await arriveAt('/select-agent');
  await see(page, "You are not on an agent's team");
  expect(menuOf(page)).toEqual([
    'Today',
    'All Files',
    'Calendar',
    'Add Contract',
    'Select Agent',
    'Plans',
    'Templates',
    'About',
    'Share',
  ]);

  await agent.patch('/sub-users', {
    subscription_users: [coordinator.email],
    sides: { [coordinator.email]: 'seller' },
  });
  await press(page, 'Submit');
  await see(page, 'Please enter a valid email');
  await choose(page, agent);
  await see(page, '1 contract');
  await find(page, 'link', /1 Listing Ln/);
  await app.goTo(location.pathname + location.search);
  await see(part(page, 'banner'), `Agent: ${agent.email}`);
  expect(menuOf(page)).toEqual([
    'Today',
    'All Files',
    'Calendar',
    'Add Contract',
    'Open',
    'Closed',
    'Select Agent',
    'Reports',
    'Plans',
    'Templates',
    'Import',
    'About',
    'Share',
  ]);

  await chooseFromMenu(page, 'Add Contract');
  await see(page, 'Your agent has you work on the seller side.');
  expect(await optionsOf(page, 'Representing')).toEqual(['The seller']);
  await fill(page, {
    'Street Address': '3 Sample St',
    City: 'Phoenix',
    State: 'Arizona',
    'ZIP Code': '85018',
    'Acceptance Date': '2027-03-08',
    'Closing Date': '2027-04-20',
  });
  await press(page, 'Create Contract');
  const id = (await find(page, 'link', 'Timeline')).pathname.split('/').at(-1);
  await follow(page, 'People');
  await see(part(page, 'list', 'People'), 'Casey Coordinator');
  await see(part(page, 'list', 'People'), 'Alex Agent');
  expect(await agent.readContract(id)).toMatchObject({ side: 'seller' });

  await setTeam(other, coordinator.email);
  await setTeam(agent);
  await see(page, 'Not Authorized to view this Contract');
  await chooseFromMenu(page, 'Select Agent');
  await see(page, `You are no longer on the team of ${agent.email}.`);
  await arriveAt('/select-agent');
  expect(localStorage.getItem('agentEmail')).toBeNull();

  await choose(page, other);
  await see(page, 'No contracts found');
  await chooseFromMenu(page, 'Add Contract');
  expect(await optionsOf(page, 'Representing')).toHaveLength(3);
});

test('until an agent is chosen, the choice stands in for the closed list, and other screens lead to it', async () => {
  app.expectFailedRequests(403);
  const [agent, coordinator] = [await app.product.user('agent'), await app.product.user('coordinator')];
  await setTeam(agent, coordinator.email);
  const page = await app.openAs(coordinator, COORDINATOR, '/import');
  await arriveAt('/select-agent');
  await app.goTo('/closed-contracts');
  await field(page, 'Select Agent Email');
  expect(location.pathname).toBe('/closed-contracts');
  await choose(page, agent);
  await chooseFromMenu(page, 'Closed');
  await see(page, 'Closed Contracts');

  // Someone who is removed and then added again can choose the same agent.
  await setTeam(agent);
  await app.goTo(location.pathname + location.search);
  await see(page, "You are not on an agent's team");
  await setTeam(agent, coordinator.email);
  await choose(page, agent);
  await see(page, 'No contracts found');
});

test('the team page names each mistake, and keeps every edit local until it is saved', async () => {
  const agent = await app.product.user('agent');
  const page = await app.openAs(agent, 'Agent', '/sub/add-users');
  await see(page, 'No users added yet');
  await see(page, '0/4 users');
  await see(page, 'This server sends no e-mail yet, so tell them yourself');
  expect(all(page, 'button', 'Save Changes')).toEqual([]);

  await add(page, ANA.toUpperCase());
  for (const [typed, message] of [
    ['', 'Cannot be empty'],
    ['nobody', 'Please enter valid email'],
    [agent.email, 'You cannot add yourself to your own team'],
    [ANA, 'This user is already on your team'],
  ]) {
    await add(page, typed);
    await see(page, message);
    await expectFilled(page, { 'Add New User': typed });
  }
  for (const email of [BEN, CY, DEE]) await add(page, email);
  await see(page, '4/4 users');
  expect(all(page, 'button', 'Add User')).toEqual([]);
  await fill(page, { [`Side of ${BEN}`]: 'Buyer side' });
  await press(rowOf(page, CY), 'Remove');
  await see(page, '3/4 users');

  await chooseFromMenu(page, 'Open');
  await press(page, 'Keep editing');
  expect(await sidesOf(agent)).toEqual({});
  await press(page, 'Save Changes');
  await see(page, 'Users updated successfully');
  expect(all(page, 'button', 'Save Changes')).toEqual([]);
  expect(await sidesOf(agent)).toEqual({ [ANA]: 'both', [BEN]: 'buyer', [DEE]: 'both' });
});

test('a list that changed elsewhere is shown with the edits laid over it, and a fifth user is refused', async () => {
  app.expectFailedRequests(409);
  const agent = await app.product.user('agent');
  const page = await app.openAs(agent, 'Agent', '/sub/add-users');
  await add(page, ED);
  await setTeam(agent, ANA, BEN, CY, DEE);
  await press(page, 'Save Changes');
  await see(page, /^Nothing was saved, because someone else saved first/);
  await see(page, '5/4 users');

  await press(page, 'Save Changes');
  await see(page, 'You can have up to 4 users');
  await press(rowOf(page, ANA), 'Remove');
  await press(page, 'Save Changes');
  await see(page, 'Users updated successfully');
  expect(Object.keys(await sidesOf(agent))).toEqual([BEN, CY, DEE, ED]);
});

test('a save whose answer is lost keeps the typing, and can be tried again', async () => {
  const agent = await app.product.user('agent');
  const page = await app.openAs(agent, 'Agent', '/sub/add-users');
  await add(page, ANA);
  await fill(page, { 'Add New User': 'half-typed' });
  app.loseNextAnswer('PATCH /api/sub-users');
  await press(page, 'Save Changes');
  await see(page, /^The server did not confirm this/);
  await press(page, 'Save Changes');
  await see(page, 'Users updated successfully');
  await expectFilled(page, { 'Add New User': 'half-typed' });
  expect(await sidesOf(agent)).toEqual({ [ANA]: 'both' });
});

test.each([
  ['Agent', '/sub/add-users', '/api/sub-users', 'No users added yet'],
  [COORDINATOR, '/select-agent', '/api/sub-users/realtors', "You are not on an agent's team"],
])(
  'for the role %s, %s says why it failed to load, and can be tried again',
  async (role, path, route, loaded) => {
    app.failNext(`GET ${route}`, 'The database is away');
    const page = await app.openAs(await app.product.user('user'), role, path);
    await see(page, 'The database is away');
    await press(page, 'Try again');
    await see(page, loaded);
  },
);

test('each of the two screens is for its own role, after a login', async () => {
  const user = await app.product.user('user');
  const page = await app.open('/sub/add-users');
  await logIn(page, user, 'Buyer');
  await see(page, 'Only agents manage a team');
  await app.goTo('/select-agent');
  await see(page, 'Only coordinators choose an agent');
  await follow(page, 'Go Home');
  await see(page, 'No contracts found');
});
