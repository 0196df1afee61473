import { expect, onTestFinished, test, vi } from 'vitest';
import { useApp } from '#web/testing/app.ts';
import { chooseFromMenu, expectFilled, field, fill, logIn, press, see, uncheck } from '#web/testing/page.ts';

const app = useApp();

const NEW_PASSWORD = 'Keys4theBuyer';

async function expectMessages(page, button, attempts) {
  for (const [values, message] of attempts) {
    await fill(page, values);
    await press(page, button);
    await see(page, message);
    await expectFilled(page, values);
  }
}

test("a new name and phone are checked, saved, and shown on the agent's card", async () => {
  const [agent, buyer] = [await app.product.user('agent'), await app.product.user('buyer')];
  const id = await agent.createContract({ buyer_email: buyer.email });
  const page = await app.openAs(agent, 'Agent', '/');
  await chooseFromMenu(page, 'Account');
  await expectFilled(page, { Name: 'Sam Sample', 'Mobile Phone': '(602) 555 0100' });
  await expectMessages(page, 'Save Details', [
    [{ Name: '' }, 'All fields are required'],
    [{ Name: 'Sam Renamed', 'Mobile Phone': '(602) 555' }, 'Please enter valid phone'],
    [{ 'Mobile Phone': '(602) 555 0199' }, 'Your details are saved'],
  ]);

  const client = await app.openAs(buyer, 'Buyer', `/contract-details/${id}/people`);
  await see(client, 'Sam Renamed');
  await see(client, '(602) 555 0199');
});

test('details that have not reached the contracts are not called saved', async () => {
  const page = await app.openAs(await app.product.user('agent'), 'Agent', '/account');
  await field(page, 'Name');
  app.failNext('GET /api/account');
  await expectMessages(page, 'Save Details', [
    [{ Name: 'Sam Renamed' }, /your contracts do not show them yet/],
    [{}, 'Your details are saved'],
  ]);
});

test('changing the password names each mistake, ends the other sessions and keeps this one', async () => {
  const user = await app.product.user('user');
  const page = await app.open('/account');
  await logIn(page, user, 'Buyer');
  await expectMessages(page, 'Change Password', [
    [{}, 'All fields are required'],
    [
      { 'Current Password': 'Wrong1234', 'New Password': 'short', 'Confirm Password': 'short' },
      'Invalid password, please see password instructions above',
    ],
    [{ 'New Password': NEW_PASSWORD }, 'Both passwords dont match'],
    [{ 'Confirm Password': NEW_PASSWORD }, 'Your current password is not correct.'],
  ]);
  await fill(page, { 'Current Password': user.password });
  await press(page, 'Change Password');
  await see(page, 'Your password is changed');
  await expectFilled(page, { 'Current Password': '', 'New Password': '', 'Confirm Password': '' });

  expect((await user.get('/account')).status).toBe(401);
  expect((await (await app.product.signIn(user.email, NEW_PASSWORD)).get('/account')).status).toBe(200);
  await chooseFromMenu(page, 'Open');
  await see(page, 'No contracts found');
});

test('reminder settings survive a failed load and a failed save', async () => {
  const user = await app.product.user('user');
  await user.createContract();
  vi.stubEnv('TZ', 'Europe/Lisbon');
  onTestFinished(vi.unstubAllEnvs);
  const page = await app.openAs(user, 'Agent', '/');
  app.failNext('GET /api/reminders/settings', 'Away');
  await chooseFromMenu(page, 'Account');
  await see(page, 'Away');
  await press(page, 'Try again');

  expect((await field(page, 'Time Zone')).selectedOptions[0].textContent).toBe('Automatic (Arizona)');
  await uncheck(page, 'Send me the daily e-mail and messages');
  app.failNext('PATCH /api/reminders/settings');
  await expectMessages(page, 'Save Reminders', [
    [{ 'Time Zone': 'Europe/Lisbon' }, /^The server did not confirm this/],
    [{}, 'Your reminder settings are saved'],
  ]);
  expect((await user.get('/reminders/settings')).body).toMatchObject({
    enabled: false,
    time_zone: 'Europe/Lisbon',
  });

  await app.goTo(location.pathname + location.search);
  await expectFilled(page, { 'Time Zone': 'Europe/Lisbon' });
  expect((await field(page, 'Send me the daily e-mail and messages')).checked).toBe(false);
  await expectMessages(page, 'Save Reminders', [[{ 'Time Zone': '' }, 'Your reminder settings are saved']]);
  expect((await user.get('/reminders/settings')).body.time_zone).toBeNull();
});
