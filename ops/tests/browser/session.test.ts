import { expect, test } from 'vitest';
import { callIdentity } from '#command-api/identity/testing/served.ts';
import {
  chooseFromMenu,
  expectAccessible,
  expectFilled,
  field,
  fill,
  follow,
  logIn,
  press,
  see,
  useBrowser,
} from '#ops/testing/browser.ts';

const browser = useBrowser();

const stored = (page) => page.evaluate(() => ({ ...localStorage }));
const claimsOf = (token) => JSON.parse(Buffer.from(token.split('.')[1], 'base64url').toString());
const isRefresh = (request) => Boolean(request.postData()?.includes('REFRESH_TOKEN_AUTH'));
const idTokenChanges = (page, old) => page.waitForFunction((token) => localStorage.idToken !== token, old);

test('login returns to the page that was asked for, and the session survives a reload', async () => {
  const user = await browser.product.user('user');
  const page = await browser.open('/closed-contracts?from=mail');
  await page.waitForURL('/login');
  await logIn(page, user, 'Seller');
  await page.waitForURL('/closed-contracts?from=mail');

  const session = await stored(page);
  expect(session).toEqual({
    email: user.email,
    role: 'Seller',
    isAuthenticated: 'true',
    idToken: expect.any(String),
    accessToken: expect.any(String),
    refreshToken: expect.any(String),
    refreshTokenExp: String(claimsOf(session.idToken).iat * 1000 + 2_505_600_000),
  });
  await page.reload();
  await see(page, `Logged in as ${user.email} (Seller)`);
});

test('the id token is renewed once it is within two minutes of its end, and the refresh token stays', async () => {
  const user = await browser.product.user('user');
  const page = await browser.openAs(user, 'Agent', '/', {
    now: claimsOf(user.tokens.IdToken).exp * 1000 - 600_000,
  });
  const refreshes = [];
  page.on('request', (request) => isRefresh(request) && refreshes.push(request));
  await see(page, 'No contracts found');

  await page.clock.fastForward('05:00');
  await chooseFromMenu(page, 'Closed');
  await see(page, 'A contract moves here when its last step is done.');
  expect(refreshes).toHaveLength(0);

  await page.clock.fastForward('03:30');
  await idTokenChanges(page, user.tokens.IdToken);
  expect(refreshes).toHaveLength(1);
  expect(await stored(page)).toMatchObject({
    refreshToken: user.tokens.RefreshToken,
    accessToken: expect.not.stringContaining(user.tokens.AccessToken),
  });
});

test('a token that the server refuses is renewed, and the request is sent again', async () => {
  browser.expectFailedRequests(401);
  const user = await browser.product.user('user');
  const page = await browser.openAs(user, 'Agent', '/', {
    stored: { idToken: user.tokens.IdToken.slice(0, -8) },
  });
  await see(page, 'No contracts found');
});

test('a refused refresh ends the session and says why', async () => {
  browser.expectFailedRequests(400);
  const user = await browser.product.user('user');
  const now = claimsOf(user.tokens.IdToken).exp * 1000;
  const page = await browser.openAs(user, 'Agent', '/closed-contracts', {
    now,
    stored: { refreshToken: 'revoked' },
  });
  await see(page, 'Error: Your session has ended. Please log in again.');
  expect(await stored(page)).toEqual({});
  await logIn(page, user, 'Agent');
  await page.waitForURL('/closed-contracts');
});

test('having no signal does not end the session: the next check renews it', async () => {
  browser.expectFailedRequests('ERR_FAILED');
  const user = await browser.product.user('user');
  const page = await browser.openAs(user, 'Agent', '/', {
    now: claimsOf(user.tokens.IdToken).exp * 1000 - 600_000,
  });
  await see(page, 'No contracts found');
  await page.route('**/identity/', (route) => route.abort(), { times: 1 });
  await Promise.all([page.waitForEvent('requestfailed', isRefresh), page.clock.fastForward('09:00')]);
  await expect
    .poll(
      async () => {
        await page.clock.fastForward('01:00');
        return (await stored(page)).idToken;
      },
      { timeout: 20_000 },
    )
    .not.toBe(user.tokens.IdToken);
  expect(await stored(page)).toMatchObject({ email: user.email });
});

test.each([
  ['the refresh token has expired', { refreshTokenExp: 1 }, 0],
  ['there is no refresh token and the id token is near its end', { refreshToken: '' }, 3540],
])('the session is cleared when %s', async (_, session, age) => {
  const user = await browser.product.user('user');
  const page = await browser.openAs(user, 'Agent', '/add-contract', {
    stored: session,
    now: (claimsOf(user.tokens.IdToken).iat + age) * 1000,
  });
  await page.waitForURL('/login');
  expect(await stored(page)).toEqual({});
});

test("logout ends this device's session in every tab, and leaves nothing for the next person", async () => {
  const { product } = browser;
  const [agent, next] = [await product.user('user'), await product.user('user')];
  const phone = await product.signIn(agent.email);
  await agent.createContract({ address: '1 Private Way' });
  const page = await browser.openAs(agent, 'Agent', '/closed-contracts', { stored: { unrelated: 'value' } });
  const other = await page.context().newPage();
  await other.goto('/');
  await see(other, /1 Private Way/);

  await Promise.all([
    page.waitForResponse((response) => /RevokeToken/.test(response.request().headers()['x-amz-target'])),
    chooseFromMenu(page, 'Logout'),
  ]);
  await Promise.all([page.waitForURL('/login'), other.waitForURL('/login')]);
  expect(await stored(page)).toEqual({});
  expect((await agent.get('/contracts')).status).toBe(401);
  expect((await phone.get('/contracts')).status).toBe(200);

  await logIn(page, next, 'Agent');
  await page.waitForURL('/');
  await see(other, `Logged in as ${next.email} (Agent)`);
  await see(other, 'No contracts found');
});

test('a link to /logout logs nobody out', async () => {
  const user = await browser.product.user('user');
  const page = await browser.openAs(user, 'Agent', '/logout');
  await see(page, 'Open Contracts');
});

test('Log out everywhere ends the sessions of other devices too', async () => {
  const user = await browser.product.user('user');
  const phone = await browser.product.signIn(user.email);
  const page = await browser.openAs(user, 'Agent', '/account');
  await press(page, 'Log out everywhere');
  await page.waitForURL('/login');
  expect(await stored(page)).toEqual({});
  expect((await phone.get('/contracts')).status).toBe(401);
});

const endSessionsOf = ({ tokens }) =>
  callIdentity(`${browser.product.url}/identity/`, 'GlobalSignOut', { AccessToken: tokens.AccessToken });

const TYPED = {
  'Street Address': '77 Patient Way',
  City: 'Phoenix',
  State: 'AZ',
  'ZIP Code': '85018',
  'Acceptance Date': '2027-03-01',
  'Closing Date': '2027-04-09',
};

async function team() {
  const [agent, coordinator] = [await browser.product.user('agent'), await browser.product.user('casey')];
  await agent.patch('/sub-users', { subscription_users: [coordinator.email] });
  return { agent, coordinator };
}

test('a form outlasts the end of its session, and is saved after the same person logs in again', async () => {
  browser.expectFailedRequests(400, 401);
  const { agent, coordinator } = await team();
  const page = await browser.openAs(coordinator, 'Transaction Coordinator', '/add-contract', {
    stored: { agentEmail: agent.email },
  });
  await fill(page, TYPED);
  await endSessionsOf(coordinator);
  await press(page, 'Create Contract');
  await page.waitForURL('/login');
  await see(page, 'Error: Your session has ended. Please log in again.');
  expect(await stored(page)).toEqual({});
  expect(await field(page, 'Street Address').count()).toBe(0);
  await expectAccessible(page);

  await follow(page, 'Forgot Password');
  await chooseFromMenu(page, 'Login');
  await logIn(page, coordinator, 'Transaction Coordinator');
  await page.waitForURL('/add-contract');
  await expectFilled(page, TYPED);
  expect(await page.title()).toMatch(/^Create New Contract/);
  await press(page, 'Create Contract');
  await page.waitForURL(/contract-details/);
  expect((await agent.get('/contracts')).body.Items).toMatchObject([{ address: '77 Patient Way' }]);
});

test('someone else who logs in gets none of that typing', async () => {
  browser.expectFailedRequests(400, 401);
  const [first, second] = [await browser.product.user('user'), await browser.product.user('user')];
  const page = await browser.openAs(first, 'Agent', '/add-contract');
  await fill(page, TYPED);
  await endSessionsOf(first);
  await press(page, 'Create Contract');
  await logIn(page, second, 'Agent');
  await page.waitForURL('/add-contract');
  await expectFilled(page, { 'Street Address': '', City: '' });
  expect((await second.get('/contracts')).body.Items).toEqual([]);
});

test('an open page stops showing figures when its session ends, and returns up to date with its dialog', async () => {
  browser.expectFailedRequests(400, 401);
  const { agent, coordinator } = await team();
  const id = await agent.createContract({ address: '1 Private Way', buyer_name: 'Bea Before' });
  const page = await browser.openAs(agent, 'Agent', `/contract-people/${id}`);
  await page.getByRole('button', { name: /^Add/ }).first().click();
  await fill(page.getByRole('dialog'), { Email: 'half@typed.example' });

  await endSessionsOf(agent);
  await coordinator.editContract(id, { buyer_name: 'Bea After' });
  await page.waitForURL('/login');
  expect(await page.content()).not.toMatch(/Private Way|Bea /);

  await logIn(page, agent, 'Agent');
  await expectFilled(page.getByRole('dialog'), { Email: 'half@typed.example' });
  await press(page.getByRole('dialog'), 'Add');
  await see(page, 'Bea After');
  await see(page, 'half@typed.example');
});

test('on a phone, the login after the end of a session starts at its heading', async () => {
  browser.expectFailedRequests(400, 401);
  const agent = await browser.product.user('agent');
  const page = await browser.openAs(agent, 'Agent', `/edit-contract-steps/${await agent.createContract()}`, {
    viewport: { width: 390, height: 844 },
    reducedMotion: 'no-preference',
  });
  await fill(page, { 'Internal note of step 3': 'Gate code 1234' });
  const scripts = [];
  await page.route('**/assets/*.js', (route) =>
    /login/.test(route.request().url()) ? scripts.push(route) : route.continue(),
  );
  await endSessionsOf(agent);
  await press(page, 'Save Changes');
  await expect.poll(() => scripts.length, { timeout: 20_000 }).toBe(1);
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await scripts[0].continue();
  await page.getByRole('heading', { name: 'Login' }).waitFor();
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test('removal from the team leaves what was typed to be copied, and nothing of the contract', async () => {
  browser.expectFailedRequests(403);
  const { agent, coordinator } = await team();
  const id = await agent.createContract({ address: '1 Private Way' });
  await agent.editContract(id, { steps: [{ step: 3, internal_note: 'Seller is desperate.' }] });
  const open = (path) =>
    browser.openAs(coordinator, 'Transaction Coordinator', path, { stored: { agentEmail: agent.email } });
  const [editing, adding] = [await open(`/edit-contract-steps/${id}`), await open('/add-contract')];
  await fill(editing, { 'Internal note of step 3': 'Seller is desperate. Gate code 1234' });
  await fill(adding, TYPED);
  await agent.patch('/sub-users', { subscription_users: [] });
  for (const page of [editing, adding]) await see(page, /what you typed was not saved/);
  await see(editing, 'Internal note of step 3: Gate code 1234');
  expect(await editing.locator('main').innerText()).not.toMatch(/desperate|Private Way/);
  await see(adding, /77 Patient Way/);
  await expectAccessible(editing);
});
