import { afterEach, expect, test, vi } from 'vitest';
import { appCode, enrol } from '#command-api/identity/testing/authenticator.ts';
import { useApp } from '#web/testing/app.ts';
import {
  all,
  allText,
  arriveAt,
  chooseFromMenu,
  eventually,
  expectFilled,
  fill,
  find,
  follow,
  gone,
  logIn,
  part,
  partWith,
  press,
  see,
  textsOf,
} from '#web/testing/page.ts';

const app = useApp({ now: new Date().toISOString() });
afterEach(() => vi.setSystemTime(vi.getRealSystemTime()));

const letPass = (minutes) => vi.setSystemTime(Date.now() + minutes * 60_000);

const shownKey = (page) =>
  eventually(() => allText(page, /^([A-Z2-7]{4} ?){8}$/)[0].textContent.replaceAll(' ', ''));

async function enter(page, label, code, button = 'Verify') {
  await fill(page, { [label]: code });
  await press(page, button);
}

test('a user sets up an app, logs in with a recovery code, and must log in again to switch it off', async () => {
  app.expectFailedRequests(400, 401);
  const user = await app.product.user('agent');
  const page = await app.openAs(user, 'Agent', '/account');
  await press(page, 'Set up authenticator app');
  const secret = await shownKey(page);
  expect((await find(page, 'link', /Open in an app/)).href).toContain(`?secret=${secret}&`);
  await enter(page, 'Authenticator Code', appCode(secret, { steps: 5 }), 'Switch on');
  await see(page, /^That code is not right/);

  // Someone who takes long over it gives their password again, and keeps the key that they scanned.
  letPass(11);
  await enter(page, 'Authenticator Code', appCode(secret), 'Switch on');
  await enter(page, 'Your Password', user.password, 'Continue');
  await enter(page, 'Authenticator Code', appCode(secret), 'Switch on');
  const codes = textsOf((await find(page, 'list', 'Recovery codes')).children);
  await press(page, 'I have saved them');
  await see(page, /You have 10 recovery codes left/);

  await chooseFromMenu(page, 'Logout');
  await logIn(page, user, 'Agent');
  await press(page, 'Use a recovery code');
  await enter(page, 'Recovery Code', codes[3]);
  await see(page, 'No contracts found');
  await chooseFromMenu(page, 'Account');
  await see(page, /You have 9 recovery codes left/);

  letPass(11);
  await press(page, 'Switch off');
  await press(part(page, 'dialog'), 'Switch off');
  await enter(page, 'Your Password', user.password, 'Continue');
  await enter(page, 'Authenticator Code', appCode(secret));
  await see(page, 'Your second factor is off.');
  await eventually(() => expect(all(part(page, 'region', 'Devices'), 'listitem')).toHaveLength(1));
});

test('after a session ends, the login asks for the code, and the typing comes back', async () => {
  app.expectFailedRequests(400, 401);
  const user = await app.product.user('agent');
  const elsewhere = await app.product.signIn(user.email);
  const page = await app.openAs(user, 'Agent', '/account');
  await fill(page, { Name: 'Half Typed' });
  const secret = await enrol(`${app.product.url}/identity/`, elsewhere.tokens);
  await press(page, 'Save Details');

  await logIn(page, user, 'Agent');
  await find(page, 'button', 'Verify');
  letPass(6);
  await enter(page, 'Authenticator Code', appCode(secret));
  await see(page, 'This login has expired. Please enter your password again.');
  await expectFilled(page, { Email: user.email, Role: 'Agent' });
  await logIn(page, user, 'Agent');
  await enter(page, 'Authenticator Code', appCode(secret));
  await expectFilled(page, { Name: 'Half Typed' });
});

test('Account marks this device, and logs out another', async () => {
  const user = await app.product.user('agent');
  const other = await app.product.signIn(user.email);
  const page = await app.openAs(user, 'Agent', '/account');
  await see(partWith(page, 'listitem', 'This device'), 'Active now');
  await press(page, /^Log out A program/);
  await see(page, 'That device is logged out.');
  expect([(await other.get('/account')).status, (await user.get('/account')).status]).toEqual([401, 200]);
});

test('a broker requires it, and is told who lacks it. A member is led to set it up, and their coordinator leaves', async () => {
  app.expectFailedRequests(403);
  const [broker, agent, coordinator] = await Promise.all(
    ['broker', 'agent', 'coordinator'].map((who) => app.product.user(who)),
  );
  const { brokerage_id } = (await broker.post('/brokerage', { name: 'Sample Realty' })).body;
  await broker.post('/brokerage/invite', { email: agent.email });
  await agent.post('/brokerage/join', { brokerage_id });
  await agent.patch('/sub-users', { subscription_users: [coordinator.email] });
  await enrol(`${app.product.url}/identity/`, broker.tokens);

  const page = await app.openAs(broker, 'Agent', '/brokerage/members');
  await see(partWith(page, 'listitem', new RegExp(agent.email)), 'No second factor');
  await press(page, 'Require a second factor');
  await see(page, /^1 person has none yet/);
  await press(page, 'Require it');
  await see(page, 'Required');

  await app.open('/account');
  await logIn(page, agent, 'Agent');
  await see(page, 'Required by Sample Realty');
  await press(page, 'Set up authenticator app');
  await enter(page, 'Authenticator Code', appCode(await shownKey(page)), 'Switch on');
  await press(page, 'I have saved them');
  await press(page, 'Continue');
  await arriveAt('/account');
  await see(page, /Sample Realty requires a second factor, so it cannot be switched off/);
  await gone(page, 'button', 'Switch off');

  await app.openAs(coordinator, 'Transaction Coordinator', '/today');
  await see(page, new RegExp(`^The files and deadlines of ${agent.email} are hidden`));
  await follow(page, 'Set it up, or leave their team');
  await press(page, 'Leave team');
  await press(part(page, 'dialog'), 'Leave');
  await press(page, 'Continue');
  await find(page, 'heading', 'Today');
});
