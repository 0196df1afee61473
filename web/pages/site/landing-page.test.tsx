import { expect, test } from 'vitest';
import { useApp } from '#web/testing/app.ts';
import { all, allText, arriveAt, click, fill, find, follow, part, see, textsOf } from '#web/testing/page.ts';

const app = useApp({ now: '2027-03-10T19:00:00.000Z' });

test('a visitor gets the landing page, and can learn more', async () => {
  const page = await app.open('/');
  await see(page, 'Your Closing Countdown');
  await see(page, 'Workflow Timeline');
  expect(textsOf(all(page, 'heading', undefined, { level: 3 }))).toEqual([
    'Task Management',
    'Smart Notifications',
    'Multi-Role Support',
    'Mobile Responsive',
    'Secure & Reliable',
    'Real Estate Focused',
    'Agents and Coordinators',
    'Brokers',
    'Buyers and Sellers',
    'The Challenge',
    'The Solution',
  ]);

  await follow(page, /^Learn More/);
  await click(() => allText(page, "How do I add it to my phone's home screen?")[0]);
  await see(page, 'Safari on iPhone');
  await see(page, 'Chrome on Android');
  expect(page.querySelectorAll('summary')).toHaveLength(15);
});

test('every link of a visitor leads where it says', async () => {
  const page = await app.open('/landing');
  await see(page, 'Your Closing Countdown');
  const linksOf = (role) =>
    all(part(page, role), 'link').map((link) => `${link.textContent} ${link.pathname}`);
  await find(page, 'banner');
  expect(linksOf('banner')).toEqual([
    'Closing Countdown /landing',
    'About /about',
    'Share /invitation',
    'Login /login',
  ]);
  expect(linksOf('main')).toEqual([
    'Get Started /signup',
    'Login /login',
    'Create an Account /signup',
    'Learn More about the product /about',
  ]);
  expect(linksOf('contentinfo')).toEqual([
    'About /about',
    'Sign Up /signup',
    'Login /login',
    'Share /invitation',
    'Deadline Calculator /calculator',
    'API Reference /api-reference',
    'Contact Us /contact',
  ]);
  await follow(part(page, 'banner'), 'Share');
  await arriveAt('/login');
});

test('the landing page runs the real countdown on a made-up purchase', async () => {
  const page = await app.open('/');
  const countdown = part(page, 'region', 'Countdown');
  await see(page, 'This is the app itself, showing a made-up purchase.');
  await see(countdown, '28 days to closing');
  await see(countdown, 'Loan Status Update delivered');
  await fill(page, { 'Drag from acceptance to keys': (await find(page, 'slider')).max });
  await see(countdown, 'Closed on Wednesday, Apr 7');
  await see(countdown, '15 of 15 steps done');
});

test('the landing page offers a trial only with billing on, and e-mail only with a mail server', async () => {
  const page = await app.open('/');
  await see(page, 'No subscription needed');
  await see(page, /This server does not send e-mail yet/);
  expect((await find(page, 'main')).textContent).not.toMatch(/trial|9\.99|Cancel anytime|by e-mail/);

  const { body: config } = await app.product.anonymous.get('/config');
  app.intercept('GET /api/config', () =>
    Response.json({ ...config, billing: { publishableKey: 'pk_test' } }),
  );
  app.intercept('GET /api/mail/status', () => Response.json({ delivery: 'smtp', failing: false }));
  await app.goTo(location.pathname + location.search);
  for (const claim of [
    '60-day free trial',
    'No credit card required',
    'Cancel anytime',
    /\$9\.99 a month or \$99\.99 a year/,
    /It comes by e-mail/,
  ])
    await see(page, claim);
});
