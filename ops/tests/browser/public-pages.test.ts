import { expect, test } from 'vitest';
import {
  DESKTOP,
  expectAccessible,
  field,
  fill,
  follow,
  PHONE,
  press,
  see,
  useBrowser,
} from '#ops/testing/browser.ts';
import { uniqueEmail } from '#ops/testing/product.ts';
import { waitForMail } from '#workers/outbox/testing/mail-folder.ts';

const browser = useBrowser({ now: '2027-03-10T19:00:00.000Z' });

test.each([
  ['a desktop', DESKTOP],
  ['a phone in the dark', { ...PHONE, colorScheme: 'dark' }],
])('a visitor on %s gets the landing page, and can learn more', async (_, screen) => {
  const page = await browser.open('/', screen);
  await see(page, 'Your Closing Countdown');
  await see(page, 'Workflow Timeline');
  expect(await page.getByRole('heading', { level: 3 }).allTextContents()).toEqual([
    'Task Management',
    'Smart Notifications',
    'Multi-Role Support',
    'Mobile Responsive',
    'Secure & Reliable',
    'Real Estate Focused',
    'The Challenge',
    'The Solution',
  ]);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Learn More' }).click();
  await page.getByText("How do I add it to my phone's home screen?").click();
  await see(page, 'Safari on iPhone');
  await see(page, 'Chrome on Android');
  expect(await page.locator('summary').count()).toBe(10);
  await expectAccessible(page);
});

test('every link of a visitor leads where it says', async () => {
  const page = await browser.open('/landing');
  await see(page, 'Your Closing Countdown');
  const linksOf = (role) =>
    page
      .getByRole(role)
      .getByRole('link')
      .evaluateAll((links) => links.map((link) => `${link.textContent} ${link.pathname}`));
  await page.getByRole('banner').waitFor();
  expect(await linksOf('banner')).toEqual([
    'Closing Countdown /landing',
    'About /about',
    'Share /invitation',
    'Login /login',
  ]);
  expect(await linksOf('main')).toEqual([
    'Get Started /signup',
    'Login /login',
    'Create an Account /signup',
    'Learn More about the product /about',
  ]);
  expect(await linksOf('contentinfo')).toEqual([
    'About /about',
    'Sign Up /signup',
    'Login /login',
    'Share /invitation',
    'Deadline Calculator /calculator',
    'Contact Us /contact',
  ]);
  await follow(page.getByRole('banner'), 'Share');
  await page.waitForURL('/login');
});

test('the landing page runs the real countdown on a made-up purchase', async () => {
  const page = await browser.open('/');
  const countdown = page.getByRole('region', { name: 'Countdown' });
  await see(page, 'This is the app itself, showing a made-up purchase.');
  await see(countdown, '28 days to closing');
  await see(countdown, 'Loan Status Update delivered');
  await page.getByRole('slider').press('End');
  await see(countdown, 'Closed on Wednesday, Apr 7');
  await see(countdown, '15 of 15 steps done');
});

test('the landing page offers a trial only with billing on, and e-mail only with a mail server', async () => {
  const page = await browser.open('/');
  await see(page, 'No subscription needed');
  await see(page, /This server does not send e-mail yet/);
  expect(await page.getByRole('main').textContent()).not.toMatch(/trial|9\.99|Cancel anytime|by e-mail/);

  const { body: config } = await browser.product.anonymous.get('/config');
  await page.route('**/api/config', (route) =>
    route.fulfill({ json: { ...config, billing: { publishableKey: 'pk_test' } } }),
  );
  await page.route('**/api/mail/status', (route) =>
    route.fulfill({ json: { delivery: 'smtp', failing: false } }),
  );
  await page.reload();
  for (const claim of [
    '60-day free trial',
    'No credit card required',
    'Cancel anytime',
    /\$9\.99 a month or \$99\.99 a year/,
    /It comes by e-mail/,
  ])
    await see(page, claim);
});

test('Share checks the address, keeps the message through a failure, and ends on the dashboard', async () => {
  browser.expectFailedRequests('ERR_FAILED');
  const friend = uniqueEmail('friend');
  const page = await browser.openAs(await browser.product.user('agent'), 'Agent', '/invitation', PHONE);
  await see(page, /An invitation stays in its local mailbox/);
  await press(page, 'Send Message');
  await see(page, 'Friend Email is a required field');
  await field(page, 'Friend Email').fill('friend@');
  await see(page, 'Please enter valid email');
  await expectAccessible(page);

  await fill(page, { 'Friend Email': friend, 'Message (optional)': 'You would like this.' });
  await page.route('**/api/invitations', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await press(page, 'Send Message');
  await see(page, /safe to try again/);
  await press(page, 'Send Message');
  await page.waitForURL('/');
  await see(page, `Your invitation to ${friend} is in this server's local mailbox.`);

  expect((await waitForMail(browser.product.mailFolder, friend)).text).toContain('> You would like this.');
  const queued = browser.product.db.selectFrom('mail_outbox').select('key').where('recipient', '=', friend);
  expect(await queued.execute()).toHaveLength(1);
});
