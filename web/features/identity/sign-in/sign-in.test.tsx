import { expect, test } from 'vitest';
import { PASSWORD, uniqueEmail } from '#ops/testing/product.ts';
import { useApp } from '#web/testing/app.ts';
import {
  allText,
  arriveAt,
  chooseFromMenu,
  expectFilled,
  field,
  fill,
  find,
  follow,
  logIn,
  press,
  see,
  user,
} from '#web/testing/page.ts';
import { codeIn, waitForMail } from '#workers/outbox/testing/mail-folder.ts';

const app = useApp();

const BAD_PASSWORD = 'Invalid password, please see password instructions above';

/** Each change is made on top of those before it, and its message is shown once, with the form still filled. */
async function expectMessages(page, button, attempts) {
  for (const [values, message] of attempts) {
    await fill(page, values);
    await press(page, button);
    await see(page, message);
    expect(allText(page, message)).toHaveLength(1);
    await expectFilled(page, values);
  }
}

test('login names each mistake, and shows what the provider says', async () => {
  const { email } = await app.product.user('user');
  await expectMessages(await app.open('/login'), 'Login', [
    [{}, 'Please select valid role'],
    [{ Role: 'Agent' }, 'Email and password are required'],
    [{ Email: 'nobody', Password: 'Wrong1234' }, 'Please enter valid email'],
    [{ Email: email }, 'Incorrect username or password.'],
  ]);
});

test('registering names each mistake, and shows what the provider says', async () => {
  const { email } = await app.product.user('user');
  const page = await app.open('/signup');
  await see(page, 'Minimum 8 characters, 1 number, 1 uppercase letter and 1 lowercase letter');
  await expectMessages(page, 'Register', [
    [{}, 'All fields are required'],
    [
      {
        Name: 'Ana',
        Email: 'ana@',
        'Mobile Phone': '(602) 555',
        Password: 'lowercase1',
        'Confirm Password': 'x',
      },
      'Please enter valid email',
    ],
    [{ Email: email }, 'Please enter valid phone'],
    [{ 'Mobile Phone': '(602) 555 0100' }, BAD_PASSWORD],
    [{ Password: 'Countdown1' }, 'Both passwords dont match'],
    [{ 'Confirm Password': 'Countdown1' }, 'An account with the given email already exists.'],
  ]);
});

test('someone who lost their code finds the way back from login, and gets a new one', async () => {
  const lee = { email: 'lost+code@example.com', password: 'Countdown1' };
  const page = await app.open('/signup');
  await fill(page, {
    Name: 'Lee',
    Email: 'Lost+Code@Example.com',
    Password: lee.password,
    'Confirm Password': lee.password,
  });
  await user.type(await field(page, 'Mobile Phone'), '6025550100');
  await expectFilled(page, { 'Mobile Phone': '(602) 555 0100' });
  await press(page, 'Register');
  await see(page, lee.email);
  await waitForMail(app.product.mailFolder, lee.email);

  await app.goTo('/login');
  await logIn(page, lee, 'Buyer');
  await follow(page, 'Enter your confirmation code');
  await expectMessages(page, 'Confirm', [
    [{}, 'Confirmation Code cannot be empty'],
    [{ 'Confirmation Code': '12345' }, 'That code is not right. Please use the one in the newest e-mail.'],
  ]);
  await press(page, 'Resend code');
  await see(page, 'A new code is on its way.');
  const code = codeIn(await waitForMail(app.product.mailFolder, lee.email, { count: 2 }));
  await fill(page, { 'Confirmation Code': code });
  await press(page, 'Confirm');
  await see(page, 'Your e-mail address is confirmed. You can log in now.');
  history.back();
  await fill(page, { 'Confirmation Code': code });
  await press(page, 'Confirm');
  await see(page, 'Your e-mail address was already confirmed. You can log in now.');
  await logIn(page, lee, 'Buyer');
  await see(page, `Logged in as ${lee.email} (Buyer)`);
});

test('a forgotten password is reset, with each mistake named on the way', async () => {
  const { email } = await app.product.user('user');
  const page = await app.open('/login');
  await fill(page, { Email: email });
  await follow(page, 'Forgot Password');
  await see(page, 'Reset Password');
  await expectFilled(page, { Email: email });
  await expectMessages(page, 'Submit', [
    [{ Email: '' }, 'Email is required'],
    [{ Email: 'not an address' }, 'Please enter valid email'],
  ]);
  await fill(page, { Email: email });
  await press(page, 'Submit');
  await see(
    page,
    'Minimum 8 characters, 1 number, 1 special character, 1 uppercase letter and 1 lowercase letter',
  );
  await expectFilled(page, { Email: email });

  const code = codeIn(await waitForMail(app.product.mailFolder, email, { subject: /reset/i }));
  await expectMessages(page, 'Submit', [
    [{}, 'All fields are required'],
    [
      { Email: 'x', 'Confirmation Code': code, Password: 'Short1', 'Confirm Password': 'y' },
      'Please enter valid email',
    ],
    [{ Email: email }, BAD_PASSWORD],
    [{ Password: 'BrandNew22' }, 'Both passwords dont match'],
  ]);
  await fill(page, { 'Confirm Password': 'BrandNew22' });
  await press(page, 'Submit');
  await logIn(page, { email, password: 'BrandNew22' }, 'Agent');
  await see(page, 'Open Contracts');
});

test('a reset while logged in ends at the login page, which says that it worked', async () => {
  const buyer = await app.product.user('user');
  const page = await app.open('/account');
  await logIn(page, buyer, 'Buyer');
  await find(page, 'heading', 'Account');
  await app.goTo('/forgot-password');
  await fill(page, { Email: buyer.email });
  await press(page, 'Submit');
  const code = codeIn(await waitForMail(app.product.mailFolder, buyer.email));
  await fill(page, { 'Confirmation Code': code, Password: 'Third3word!', 'Confirm Password': 'Third3word!' });
  await press(page, 'Submit');
  await see(page, 'Your password is changed. You can log in now.');
  expect(localStorage.getItem('idToken')).toBeNull();
});

test('an account that is asked for a step that the app lacks is told so, and is not logged in', async () => {
  const page = await app.open('/login');
  app.intercept('POST /identity/', () =>
    Response.json({ ChallengeName: 'SMS_MFA', ChallengeParameters: {}, Session: 'made-up' }),
  );
  await logIn(page, { email: uniqueEmail('agent'), password: PASSWORD }, 'Agent');
  await see(page, 'This account needs a further sign-in step, which this app does not offer.');
  expect(localStorage.getItem('idToken')).toBeNull();
});

test('login remembers the role after a logout, and takes a broker to the brokerage', async () => {
  const broker = await app.product.user('broker');
  await broker.post('/brokerage', { name: 'Sample Realty' });
  const page = await app.open('/login');
  await logIn(page, broker, 'Transaction Coordinator');
  await arriveAt('/select-agent');
  await chooseFromMenu(page, 'Logout');
  await arriveAt('/login');
  await app.goTo('/login');
  await expectFilled(page, { Role: 'Transaction Coordinator' });
  expect(localStorage).toHaveLength(0);

  await logIn(page, broker, 'Agent');
  await arriveAt('/brokerage');
});
