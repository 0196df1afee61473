import { expect, test } from 'vitest';
import {
  chooseFromMenu,
  expectAccessible,
  expectFilled,
  field,
  fill,
  follow,
  logIn,
  PHONE,
  press,
  see,
  useBrowser,
} from '#ops/testing/browser.ts';
import { uniqueEmail } from '#ops/testing/product.ts';
import { waitForMail } from '#workers/outbox/testing/mail-folder.ts';

const browser = useBrowser({ now: '2027-03-10T19:00:00.000Z' });

const COORDINATOR = 'Transaction Coordinator';
const [ANA, BEN, CY, DEE, ED] = ['ana', 'ben', 'cy', 'dee', 'ed'].map(uniqueEmail);

const setTeam = (agent, ...subscription_users) => agent.patch('/sub-users', { subscription_users });
const sidesOf = async (agent) => (await agent.get('/sub-users')).body.Items[0].sides;
const menuOf = (page) => page.getByRole('navigation', { name: 'Main' }).getByRole('link').allTextContents();
const rowOf = (page, email) => page.getByRole('listitem').filter({ hasText: email });
const buttons = (page, name) => page.getByRole('button', { name, exact: true }).count();

async function add(page, email) {
  await fill(page, { 'Add New User': email });
  await press(page, 'Add User');
}

async function choose(page, agent) {
  await fill(page, { 'Select Agent Email': agent.email });
  await press(page, 'Submit');
  await page.waitForURL('/');
}

test('a member leaves and blocks an agent from their account, and unblocks them', async () => {
  const [agent, member] = await Promise.all(['agent', 'member'].map((who) => browser.product.user(who)));
  await setTeam(agent, member.email);
  const page = await browser.openAs(member, COORDINATOR, '/select-agent');
  await follow(page, 'your account');
  await press(page, `Leave the team of ${agent.email}`);
  await page.getByLabel('Block this agent').check();
  await expectAccessible(page);
  await press(page, 'Leave');
  await see(page, `You left the team of ${agent.email}.`);
  expect((await setTeam(agent, member.email)).status).toBe(403);
  await press(page, `Unblock ${agent.email}`);
  await rowOf(page, agent.email).waitFor({ state: 'detached' });
  expect((await setTeam(agent, member.email)).status).toBe(200);
});

test("a coordinator's whole path: added, mailed, at work on one side, removed, and on to another agent", async () => {
  browser.expectFailedRequests(403);
  const { product } = browser;
  const [agent, other] = [await product.user('agent', { name: 'Alex Agent' }), await product.user('other')];
  const coordinator = await product.user('coordinator', { name: 'Casey Coordinator' });
  await agent.createContract({ address: '1 Listing Ln', side: 'seller' });
  await agent.createContract({ address: '2 Offer Way', side: 'buyer' });

  const page = await browser.open('/login');
  await logIn(page, coordinator, COORDINATOR);
  await page.waitForURL('/select-agent');
  await see(page, "You are not on an agent's team");
  expect(await menuOf(page)).toEqual(['Today', 'Select Agent', 'About', 'Share']);
  await expectAccessible(page);

  const office = await browser.openAs(agent, 'Agent', '/');
  await chooseFromMenu(office, 'Manage Users');
  await fill(office, { Side: 'Seller side' });
  await see(office, 'See and edit your contracts that represent the seller or both sides');
  await add(office, coordinator.email);
  await press(office, 'Save Changes');
  await see(office, 'Users updated successfully');
  expect((await waitForMail(product.mailFolder, coordinator.email)).text).toContain(agent.email);

  await press(page, 'Submit');
  await see(page, 'Please enter a valid email');
  await expectAccessible(page);
  await choose(page, agent);
  await see(page, '1 contract');
  await page.getByRole('link', { name: '1 Listing Ln' }).waitFor();
  await page.reload();
  await see(page.getByRole('banner'), `Agent: ${agent.email}`);
  expect(await menuOf(page)).toEqual([
    'Today',
    'Add Contract',
    'Open',
    'Closed',
    'Select Agent',
    'Reports',
    'Plans',
    'Import',
    'About',
    'Share',
  ]);

  await chooseFromMenu(page, 'Add Contract');
  await see(page, 'Your agent has you work on the seller side.');
  expect(await field(page, 'Representing').locator('option').allTextContents()).toEqual(['The seller']);
  await fill(page, {
    'Street Address': '3 Sample St',
    City: 'Phoenix',
    State: 'Arizona',
    'ZIP Code': '85018',
    'Acceptance Date': '2027-03-08',
    'Closing Date': '2027-04-20',
  });
  await press(page, 'Create Contract');
  await see(page.getByRole('list', { name: 'People' }), 'Casey Coordinator');
  await see(page.getByRole('list', { name: 'People' }), 'Alex Agent');
  expect(await agent.readContract(page.url().split('/').at(-1))).toMatchObject({ side: 'seller' });

  await setTeam(other, coordinator.email);
  await press(office, 'Remove');
  await see(office, `Saving ends access for ${coordinator.email}`);
  await press(office, 'Save Changes');
  await see(office, 'Users updated successfully');
  await see(page, 'Not Authorized to view this Contract');
  await chooseFromMenu(page, 'Select Agent');
  await see(page, `You are no longer on the team of ${agent.email}.`);
  await page.waitForURL('/select-agent');
  expect(await page.evaluate(() => localStorage.getItem('agentEmail'))).toBeNull();

  await choose(page, other);
  await see(page, 'No contracts found');
  await chooseFromMenu(page, 'Add Contract');
  await field(page, 'Representing').waitFor();
  expect(await field(page, 'Representing').locator('option').count()).toBe(3);
});

test('until an agent is chosen, the choice stands in for the closed list, and other screens lead to it', async () => {
  browser.expectFailedRequests(403);
  const [agent, coordinator] = [
    await browser.product.user('agent'),
    await browser.product.user('coordinator'),
  ];
  await setTeam(agent, coordinator.email);
  const page = await browser.openAs(coordinator, COORDINATOR, '/add-contract', PHONE);
  await page.waitForURL('/select-agent');
  await page.goto('/closed-contracts');
  await field(page, 'Select Agent Email').waitFor();
  expect(new URL(page.url()).pathname).toBe('/closed-contracts');
  await expectAccessible(page);
  await choose(page, agent);
  await chooseFromMenu(page, 'Closed');
  await see(page, 'Closed Contracts');

  // Someone who is removed and then added again can choose the same agent.
  await setTeam(agent);
  await page.reload();
  await see(page, "You are not on an agent's team");
  await setTeam(agent, coordinator.email);
  await choose(page, agent);
  await see(page, 'No contracts found');
});

test('the team page names each mistake, and keeps every edit local until it is saved', async () => {
  const agent = await browser.product.user('agent');
  const page = await browser.openAs(agent, 'Agent', '/sub/add-users', PHONE);
  await see(page, 'No users added yet');
  await see(page, '0/4 users');
  await see(page, 'This server sends no e-mail yet, so tell them yourself');
  expect(await buttons(page, 'Save Changes')).toBe(0);
  await expectAccessible(page);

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
  expect(await buttons(page, 'Add User')).toBe(0);
  await fill(page, { [`Side of ${BEN}`]: 'Buyer side' });
  await press(rowOf(page, CY), 'Remove');
  await see(page, '3/4 users');
  await expectAccessible(page);

  await chooseFromMenu(page, 'Open');
  await press(page, 'Keep editing');
  expect(await sidesOf(agent)).toEqual({});
  await press(page, 'Save Changes');
  await see(page, 'Users updated successfully');
  expect(await buttons(page, 'Save Changes')).toBe(0);
  expect(await sidesOf(agent)).toEqual({ [ANA]: 'both', [BEN]: 'buyer', [DEE]: 'both' });
});

test('a list that changed elsewhere is shown with the edits laid over it, and a fifth user is refused', async () => {
  browser.expectFailedRequests(409);
  const agent = await browser.product.user('agent');
  const page = await browser.openAs(agent, 'Agent', '/sub/add-users');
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
  browser.expectFailedRequests('ERR_FAILED');
  const agent = await browser.product.user('agent');
  const page = await browser.openAs(agent, 'Agent', '/sub/add-users');
  await add(page, ANA);
  await fill(page, { 'Add New User': 'half-typed' });
  await page.route('**/api/sub-users', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await press(page, 'Save Changes');
  await see(page, /^The server did not confirm this/);
  await press(page, 'Save Changes');
  await see(page, 'Users updated successfully');
  await expectFilled(page, { 'Add New User': 'half-typed' });
  expect(await sidesOf(agent)).toEqual({ [ANA]: 'both' });
});

test.each([
  ['Agent', '/sub/add-users', 'No users added yet'],
  [COORDINATOR, '/select-agent', "You are not on an agent's team"],
])('for the role %s, %s says why it failed to load, and can be tried again', async (role, path, loaded) => {
  browser.expectFailedRequests(503);
  const page = await browser.openAs(await browser.product.user('user'), role, '/account');
  const away = (route) => route.fulfill({ status: 503, json: { error: 'The database is away' } });
  await page.route(/\/api\/sub-users/, away, { times: 1 });
  await page.goto(path);
  await see(page, 'The database is away');
  await press(page, 'Try again');
  await see(page, loaded);
});

test('each of the two screens is for its own role, after a login', async () => {
  const user = await browser.product.user('user');
  const page = await browser.open('/sub/add-users');
  await logIn(page, user, 'Buyer');
  await see(page, 'Only agents manage a team');
  await page.goto('/select-agent');
  await see(page, 'Only coordinators choose an agent');
  await follow(page, 'Go Home');
  await see(page, 'No contracts found');
});
