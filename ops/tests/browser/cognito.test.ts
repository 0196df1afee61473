import { afterAll, expect, test, vi } from 'vitest';
import { appCode } from '#command-api/identity/testing/authenticator.ts';
import { startCognitoLocal } from '#command-api/identity/testing/cognito-local.ts';
import { callIdentity } from '#command-api/identity/testing/served.ts';
import {
  chooseFromMenu,
  expectFilled,
  fill,
  follow,
  logIn,
  press,
  see,
  useBrowser,
} from '#ops/testing/browser.ts';
import { apiClient } from '#ops/testing/client.ts';
import { PASSWORD, uniqueEmail } from '#ops/testing/product.ts';
import { readMail } from '#workers/outbox/testing/mail-folder.ts';

const pool = await startCognitoLocal({ profileInTokens: true });
afterAll(pool.stop);
const browser = useBrowser({ env: pool.env });

test('the same screens register, confirm, log in, change the account and reset the password in a user pool', async () => {
  const email = uniqueEmail('agent');
  const page = await browser.open('/signup');
  await fill(page, {
    Name: 'Dana Sample',
    Email: email,
    'Mobile Phone': '6025550100',
    Password: PASSWORD,
    'Confirm Password': PASSWORD,
  });
  const mailStatus = page.waitForResponse('**/api/mail/status');
  await press(page, 'Register');
  await mailStatus;
  await fill(page, { 'Confirmation Code': await pool.codeFor(email) });
  expect(await page.getByText('local mailbox').count()).toBe(0);
  await press(page, 'Confirm');
  await page.waitForURL('/login');
  await page.getByRole('heading', { name: 'Login' }).waitFor();
  expect(await page.getByText('Your e-mail address is confirmed').count()).toBe(1);
  await pool.markVerified(email);
  await logIn(page, { email, password: PASSWORD }, 'Agent');
  await see(page, 'No contracts found');
  const id = await (await browser.product.signIn(email)).createContract();

  /** Gives the status that a new API key gets, each time it is called. A token of the very second of a new password makes none. */
  async function newKey(password) {
    const make = async () =>
      (await browser.product.signIn(email, password)).post('/api-keys', { name: 'CRM', scope: 'read' });
    const key = await vi.waitUntil(async () => (await make()).body.key, { timeout: 20_000, interval: 200 });
    const status = async () => (await apiClient(browser.product.url, key).get('/contracts')).status;
    expect(await status()).toBe(200);
    return status;
  }
  const firstKey = await newKey(PASSWORD);

  await chooseFromMenu(page, 'Account');
  await expectFilled(page, { Name: 'Dana Sample', 'Mobile Phone': '(602) 555 0100' });
  await fill(page, {
    'Current Password': PASSWORD,
    'New Password': 'Second2word',
    'Confirm Password': 'Second2word',
  });
  await press(page, 'Change Password');
  await see(page, 'Your password is changed');
  expect(await firstKey()).toBe(401);
  const secondKey = await newKey('Second2word');

  // Cognito dates its tokens in whole seconds, and no person changes their name within one of first logging in.
  const opened = Math.floor(Date.now() / 1000);
  await expect.poll(() => Math.floor(Date.now() / 1000), { timeout: 20_000 }).toBeGreaterThan(opened);
  await fill(page, { Name: 'Dana Renamed' });
  await press(page, 'Save Details');
  await see(page, 'Your details are saved');
  await chooseFromMenu(page, 'Logout');

  await follow(page, 'Forgot Password');
  await page.getByRole('heading', { name: 'Reset Password' }).waitFor();
  await fill(page, { Email: email });
  await press(page, 'Submit');
  await page.waitForURL('/reset-password');
  await fill(page, {
    'Confirmation Code': await pool.codeFor(email),
    Password: 'Third3word!',
    'Confirm Password': 'Third3word!',
  });
  await press(page, 'Submit');
  await logIn(page, { email, password: 'Third3word!' }, 'Agent');
  await page.waitForURL('/');
  await expect.poll(secondKey, { timeout: 20_000 }).toBe(401);
  await page.goto(`/contract-details/${id}`);
  await see(page, 'Dana Renamed');
  const mail = await readMail(browser.product.mailFolder);
  expect(mail.filter(({ subject }) => !subject.includes('API key'))).toEqual([]);
});

test('the same screens add a second factor in a user pool, where no brokerage can require it', async () => {
  const email = uniqueEmail('broker');
  const { endpoint, clientId: ClientId } = pool.settings;
  await callIdentity(endpoint, 'SignUp', {
    ClientId,
    Username: email,
    Password: PASSWORD,
    UserAttributes: [{ Name: 'email', Value: email }],
  });
  await callIdentity(endpoint, 'ConfirmSignUp', {
    ClientId,
    Username: email,
    ConfirmationCode: await pool.codeFor(email),
  });
  await pool.markVerified(email);
  const broker = await browser.product.signIn(email);
  await broker.post('/brokerage', { name: 'Sample Realty' });
  const page = await browser.openAs(broker, 'Agent', '/account');
  await press(page, 'Set up authenticator app');
  const secret = (await page.locator('code').innerText()).replace(/\s/g, '');
  await fill(page, { 'Authenticator Code': appCode(secret) });
  await press(page, 'Switch on');
  await see(page, /There are no recovery codes here/);
  await chooseFromMenu(page, 'Logout');
  await logIn(page, broker, 'Agent');
  await fill(page, { 'Authenticator Code': appCode(secret, { steps: 1 }) });
  await press(page, 'Verify');
  await page.waitForURL('/brokerage');
  await follow(page, 'Members');
  await see(page, /so it cannot be required here/);
  expect((await broker.put('/brokerage/second-factor', { required: true })).status).toBe(409);
});
