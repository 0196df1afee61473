import { expect, test } from 'vitest';
import {
  chooseFromMenu,
  expectAccessible,
  expectFilled,
  field,
  fill,
  logIn,
  PHONE,
  press,
  see,
  useBrowser,
} from '#ops/testing/browser.ts';
import { codeIn, waitForMail } from '#workers/outbox/testing/mail-folder.ts';

const browser = useBrowser();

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
  const [agent, buyer] = [await browser.product.user('agent'), await browser.product.user('buyer')];
  const id = await agent.createContract({ buyer_email: buyer.email });
  const page = await browser.openAs(agent, 'Agent', '/', PHONE);
  await chooseFromMenu(page, 'Account');
  await expectFilled(page, { Name: 'Sam Sample', 'Mobile Phone': '(602) 555 0100' });
  await expectMessages(page, 'Save Details', [
    [{ Name: '' }, 'All fields are required'],
    [{ Name: 'Sam Renamed', 'Mobile Phone': '(602) 555' }, 'Please enter valid phone'],
    [{ 'Mobile Phone': '(602) 555 0199' }, 'Your details are saved'],
  ]);
  await expectAccessible(page);

  const client = await browser.openAs(buyer, 'Buyer', `/contract-details/${id}`);
  await see(client, 'Sam Renamed');
  await see(client, '(602) 555 0199');
});

test('details that have not reached the contracts are not called saved', async () => {
  browser.expectFailedRequests(503);
  const page = await browser.openAs(await browser.product.user('agent'), 'Agent', '/account');
  await field(page, 'Name').waitFor();
  await page.route('**/api/account', (route) => route.fulfill({ status: 503, json: {} }), { times: 1 });
  await expectMessages(page, 'Save Details', [
    [{ Name: 'Sam Renamed' }, /your contracts do not show them yet/],
    [{}, 'Your details are saved'],
  ]);
});

test('changing the password names each mistake, ends the other sessions and keeps this one', async () => {
  browser.expectFailedRequests(400);
  const user = await browser.product.user('user');
  const page = await browser.open('/account');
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
  expect((await (await browser.product.signIn(user.email, NEW_PASSWORD)).get('/account')).status).toBe(200);
  await chooseFromMenu(page, 'Open');
  await see(page, 'No contracts found');
});

test('reminder settings survive a failed load and a failed save', async () => {
  browser.expectFailedRequests(503);
  const user = await browser.product.user('user');
  await user.createContract();
  const page = await browser.openAs(user, 'Agent', '/', { timezoneId: 'Europe/Lisbon' });
  const failOnce = () =>
    page.route(
      '**/api/reminders/settings',
      (route) => route.fulfill({ status: 503, json: { error: 'Away' } }),
      { times: 1 },
    );
  await failOnce();
  await chooseFromMenu(page, 'Account');
  await see(page, 'Away');
  await press(page, 'Try again');

  expect(await field(page, 'Time Zone').locator('option:checked').textContent()).toBe('Automatic (Arizona)');
  await field(page, 'Send me the daily e-mail').uncheck();
  await failOnce();
  await expectMessages(page, 'Save Reminders', [
    [{ 'Time Zone': 'Europe/Lisbon' }, /^The server did not confirm this/],
    [{}, 'Your reminder settings are saved'],
  ]);
  expect((await user.get('/reminders/settings')).body).toMatchObject({
    enabled: false,
    time_zone: 'Europe/Lisbon',
  });

  await page.reload();
  await expectFilled(page, { 'Time Zone': 'Europe/Lisbon' });
  expect(await field(page, 'Send me the daily e-mail').isChecked()).toBe(false);
  await expectMessages(page, 'Save Reminders', [[{ 'Time Zone': '' }, 'Your reminder settings are saved']]);
  expect((await user.get('/reminders/settings')).body.time_zone).toBeNull();
});

test('a reset while logged in ends at the login page, which says that it worked', async () => {
  const user = await browser.product.user('user');
  const page = await browser.open('/account');
  await logIn(page, user, 'Buyer');
  await page.getByRole('heading', { name: 'Account' }).waitFor();
  await page.goto('/forgot-password');
  await fill(page, { Email: user.email });
  await press(page, 'Submit');
  const code = codeIn(await waitForMail(browser.product.mailFolder, user.email));
  await fill(page, { 'Confirmation Code': code, Password: 'Third3word!', 'Confirm Password': 'Third3word!' });
  await press(page, 'Submit');
  await see(page, 'Your password is changed. You can log in now.');
  expect(await page.evaluate(() => localStorage.idToken)).toBeUndefined();
});
