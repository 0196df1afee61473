import { afterAll, expect, test } from 'vitest';
import {
  chooseFromMenu,
  expectAccessible,
  expectFilled,
  fill,
  follow,
  PHONE,
  press,
  see,
  useBrowser,
} from '#ops/testing/browser.ts';
import { openStripeAccount } from '#workers/billing/testing/stripe-account.ts';
import { CARDS, interceptStripe } from '#workers/billing/testing/stripe-js-double.ts';

const NOW = '2027-03-10T18:00:00.000Z';
const stripe = await openStripeAccount({ clock: () => NOW });
afterAll(() => stripe.stop());
const browser = useBrowser({ now: NOW, env: stripe.env });

async function openPlans(options = {}) {
  const agent = await browser.product.user('agent');
  const page = await browser.openAs(agent, 'Agent', '/sub/', { timezoneId: 'America/Phoenix', ...options });
  return { agent, page, requests: await interceptStripe(page, stripe) };
}

async function openPayment() {
  const opened = await openPlans();
  await follow(opened.page, 'Subscribe monthly');
  return opened;
}

async function pay(page, card, code = '') {
  await fill(page, { 'Card number': card, 'Coupon code (optional)': code });
  await press(page, 'Subscribe Now');
}

async function succeeds(page) {
  await see(page, 'Subscription succeeded!');
  await page.waitForURL('**/sub');
  await see(page.getByRole('table'), 'Active');
}

function inStripe({ email }) {
  const { all } = stripe.double.ledger;
  const customer = all('customer').find((each) => each.email === email);
  return all('subscription').filter((each) => each.customer === customer?.id);
}

test('on a phone, an agent on trial pays, changes card, cancels, and changes their mind', async () => {
  const { agent, page, requests } = await openPlans(PHONE);
  const footer = page.getByRole('contentinfo');
  await see(footer, 'Your free trial ends on 05/09/2027');
  for (const text of [
    'Yearly Subscription',
    'Best value',
    '$99.99/year',
    'Monthly Subscription',
    '$9.99/month',
  ])
    await see(page, text);
  await expectAccessible(page);
  expect(await page.locator('script[src*="stripe.com"]').count()).toBe(0);

  await follow(page, 'Subscribe yearly');
  for (const text of [
    'Annual Subscription',
    '$99.99/year',
    `Subscriber: ${agent.email}`,
    /no refund/,
    /We do not store/,
  ])
    await see(page, text);
  await expectAccessible(page);
  const sent = page.waitForRequest('**/api/stripepaymentintent');
  await pay(page, CARDS.good);
  expect((await sent).postDataJSON()).toEqual({
    email: agent.email,
    priceId: stripe.priceIds.annual,
    paymentMethodId: expect.stringMatching(/^pm_/),
    discountCode: null,
  });
  await succeeds(page);
  expect(requests.filter((each) => each.endsWith('/confirm'))).toHaveLength(1);
  for (const text of ['Mar 10, 2027 – Mar 10, 2028', '$99.99']) await see(page, text);
  expect(await footer.textContent()).not.toContain('trial');
  expect(await page.getByText('Best value').count()).toBe(0);
  await expectAccessible(page);

  const cardOf = () => stripe.double.ledger.get(inStripe(agent)[0].default_payment_method).token;
  await follow(page, 'Change card');
  await fill(page, { 'Card number': CARDS.declined });
  await press(page, 'Save Card');
  await see(page, 'Failed to change card: Your card was declined.');
  expect(cardOf()).toBe('tok_visa');
  await expectAccessible(page);
  page.once('dialog', (check) => check.accept());
  await fill(page, { 'Card number': CARDS.checked });
  await press(page, 'Save Card');
  await see(page, /^Card Changed/);
  expect(cardOf()).toBe('tok_threeDSecure2Required');
  await follow(page, 'Back to Subscriptions');

  await follow(page, 'Cancel');
  await see(
    page,
    'If you cancel, you will lose access when your current billing period ends on Mar 10, 2028.',
  );
  await expectAccessible(page);
  const isCutOff = (label) => label.scrollWidth > label.clientWidth;
  expect(await page.getByText('Keep Subscription').evaluate(isCutOff)).toBe(false);
  await follow(page, 'Keep Subscription');
  await follow(page, 'Cancel');
  expect(inStripe(agent)).toMatchObject([{ cancel_at_period_end: false }]);
  await press(page, 'Cancel Subscription');
  await see(page, /^Subscription Canceled.*access remains until the end of the current billing period/);
  await page.waitForURL('**/sub');
  await see(footer, 'Your current subscription ends on 03/10/2028.');
  await chooseFromMenu(page, 'Open');
  await see(page, 'No contracts found');

  await chooseFromMenu(page, 'Subscriptions');
  await press(page, 'Resume');
  await see(page, 'Active');
  expect(inStripe(agent)).toMatchObject([{ status: 'active', cancel_at_period_end: false }]);
});

test('a bad card, a bad code and a decline are each explained, and the form keeps what was typed', async () => {
  browser.expectFailedRequests(400);
  const { agent, page } = await openPayment();
  const code = (await stripe.createCode({ percent_off: 25 })).toLowerCase();
  await pay(page, '42');
  await see(page, 'Payment method failed: Your card number is incomplete.');
  await pay(page, CARDS.good, 'nope');
  await see(page, 'This coupon code is not valid or has expired');
  await pay(page, CARDS.declined, code);
  await see(page, 'Payment failed: Your card was declined.');
  await expectFilled(page, { 'Card number': CARDS.declined, 'Coupon code (optional)': code });
  await expectAccessible(page);

  await pay(page, CARDS.good, code);
  await succeeds(page);
  expect(await page.locator('s').textContent()).toBe('$9.99');
  for (const text of ['$7.49', '25% off']) await see(page, text);
  expect(inStripe(agent)).toHaveLength(1);
});

test("a bank's check that is abandoned leaves the trial, and one that is passed subscribes", async () => {
  const { agent, page } = await openPayment();
  page.once('dialog', (check) => check.dismiss());
  await pay(page, CARDS.checked);
  await see(page, 'Payment failed: We are unable to authenticate your payment method.');
  await follow(page, 'Back to Subscriptions');
  await see(page, /Your free trial runs until May 09, 2027/);

  await follow(page, 'Subscribe yearly');
  page.once('dialog', (check) => check.accept());
  await pay(page, CARDS.checked);
  await succeeds(page);
  expect(inStripe(agent).map(({ status }) => status)).toEqual(['active', 'incomplete_expired']);
});

test('a double click sends one order, and at 100% off the card is only kept', async () => {
  const { agent, page, requests } = await openPayment();
  const held = [];
  await page.route('**/api/stripepaymentintent', (route) => held.push(route));
  await fill(page, {
    'Card number': CARDS.good,
    'Coupon code (optional)': await stripe.createCode({ percent_off: 100 }),
  });
  await page.getByRole('button', { name: 'Subscribe Now' }).dblclick();
  await see(page, 'Processing...');
  await expect.poll(() => held.length, { timeout: 20_000 }).toBe(1);
  await held[0].continue();

  await succeeds(page);
  await see(page, '100% off');
  expect(requests.filter((each) => each.endsWith('/card'))).toHaveLength(1);
  expect(inStripe(agent)).toMatchObject([{ default_payment_method: expect.stringMatching(/^pm_/) }]);
});

test('when Stripe.js, Stripe or the server does not answer, the page says so and can try again', async () => {
  browser.expectFailedRequests(502, 503, 'ERR_FAILED');
  const { page } = await openPlans();
  const drop = (route) => route.abort();
  await page.route('https://js.stripe.com/**', drop);
  await follow(page, 'Subscribe monthly');
  await see(page, /The card form could not be loaded from Stripe/);
  await page.unroute('https://js.stripe.com/**', drop);
  await press(page, 'Try again');

  for (const [answer, message] of [
    [drop, /^Failed to create subscription: The server could not be reached/],
    [(route) => route.fulfill({ status: 502, json: { message: 'Bad gateway' } }), 'Bad gateway'],
    [(route) => route.fulfill({ status: 502, json: {} }), 'Failed to process payment: Unknown error'],
  ]) {
    await page.route('**/api/stripepaymentintent', answer, { times: 1 });
    await pay(page, CARDS.good);
    await see(page, message);
  }

  const unavailable = 'The payment service is not available just now. Please try again in a moment.';
  stripe.double.down = true;
  await pay(page, CARDS.good);
  await see(page, `Failed to process payment: ${unavailable}`);
  stripe.double.down = false;
  await pay(page, CARDS.good);
  await succeeds(page);

  stripe.double.down = true;
  await page.reload();
  await see(page, /The payment service did not answer/);
  await follow(page, 'Cancel');
  await press(page, 'Cancel Subscription');
  await see(page, `Failed to cancel subscription: ${unavailable}`);
  await chooseFromMenu(page, 'Open');
  await see(page, 'No contracts found');
});
