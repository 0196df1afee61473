// What only the double can do: go down, answer late, and lose an answer.
import { expect, onTestFinished, test } from 'vitest';
import { DAY, useBilling } from '#ops/testing/billing.ts';
import { startProduct } from '#ops/testing/product.ts';

const billing = useBilling();

/** A second server process on the same database. */
async function anotherServer(env = {}) {
  const { product, clock } = billing;
  const shared = { ...product.env, PUBLIC_URL: product.url };
  const other = await startProduct({ env: { ...shared, ...env }, clock, only: 'api' });
  onTestFinished(() => other.stop());
  return other;
}

const orderOf = async (priceId) => ({ priceId, paymentMethodId: await billing.stripe.createCard() });

test('Stripe being down locks no paying user out, even across a renewal, and the gate never calls it', async () => {
  const { double } = billing.stripe;
  const agent = await billing.agent({ timed: true });
  const { subscriptionId, currentPeriodEnd } = await agent.pay({ plan: 'annual' });
  await agent.travelTo(currentPeriodEnd + 6 * DAY);
  double.down = true;

  await billing.reconcile();
  expect((await billing.sendWebhook('invoice.paid', { customer: agent.customer.id })).status).toBe(503);
  expect(await agent.post('/stripesubscriptioncancel', { subscriptionId })).toMatchObject({
    status: 503,
    body: { error: 'The payment service is not available just now. Please try again in a moment.' },
  });

  const calls = double.calls.length;
  const contract_id = await agent.createContract();
  expect((await agent.get('/contracts')).body.Items).toHaveLength(1);
  expect((await agent.patch('/contract/archive', { contract_id })).status).toBe(200);
  expect(await agent.records()).toMatchObject([{ status: 'active' }]);
  expect(double.calls).toHaveLength(calls);
});

test('an order whose answer is lost is placed once, and the log holds no secret', async () => {
  const { double, env } = billing.stripe;
  const agent = await billing.agent();
  double.beforeReply = (call) => call === 'POST /v1/subscriptions' && 'lose';
  expect((await agent.order()).status).toBe(503);
  double.beforeReply = undefined;
  const { clientSecret } = await agent.pay();
  expect(await agent.inStripe()).toMatchObject([{ status: 'active' }]);

  const log = billing.product.log.join('');
  expect(log).toContain('StripeConnectionError');
  for (const secret of [clientSecret, env.STRIPE_SECRET_KEY]) expect(log).not.toContain(secret);
});

test('a double click that reaches two servers makes one subscription', async () => {
  const agent = await billing.agent();
  const twin = await (await anotherServer()).signIn(agent.email);
  const order = await orderOf(billing.stripe.priceIds.monthly);
  // Both have found no subscription before either goes on to order one.
  const waiting = [];
  billing.stripe.double.beforeReply = (call) =>
    call.startsWith('GET /v1/prices') &&
    new Promise((go) => waiting.push(go) === 2 && waiting.map((each) => each()));

  const [first, second] = await Promise.all(
    [agent, twin].map((each) => each.post('/stripepaymentintent', order)),
  );
  expect(second.body).toEqual(first.body);
  expect(await agent.inStripe()).toMatchObject([{ id: first.body.subscriptionId }]);
});

test("a slow answer from Stripe does not undo another server's newer one", async () => {
  const { double } = billing.stripe;
  const agent = await billing.agent();
  const { subscriptionId } = await agent.pay();
  const twin = await (await anotherServer()).signIn(agent.email);
  double.beforeReply = async () => {
    double.beforeReply = undefined;
    await twin.post('/stripesubscriptioncancel', { subscriptionId });
  };
  expect((await agent.post('/subscription')).status).toBe(200);
  expect((await agent.history()).slice(2)).toEqual(['SubscriptionCancelled by user']);
});

test('a price that differs from the advertised one is never charged, and earlier subscribers keep theirs', async () => {
  const [earlier, agent] = [await billing.agent(), await billing.agent()];
  const { subscriptionId } = await earlier.pay();
  const wrong = await billing.stripe.createPrice({ cents: 9999, interval: 'month' });
  const other = await anotherServer({ STRIPE_MONTHLY_PRICE_ID: wrong });

  expect(
    (await (await other.signIn(agent.email)).post('/stripepaymentintent', await orderOf(wrong))).status,
  ).toBe(503);
  expect(await agent.inStripe()).toEqual([]);
  expect(other.log.join('')).toContain('The monthly price in Stripe must be 999 US cents every month.');
  expect(
    (await (await other.signIn(earlier.email)).post('/stripesubscriptioncancel', { subscriptionId })).status,
  ).toBe(200);
});

test('an account gets twenty tries at paying in an hour', async () => {
  const agent = await billing.agent();
  for (let tries = 0; tries < 20; tries++)
    expect((await agent.order({ discountCode: 'MISTYPED' })).status).toBe(400);
  expect((await agent.order()).status).toBe(429);
});

test('a customer whom Stripe no longer knows is no outage: the paid period stands, and they can pay again', async () => {
  const { double } = billing.stripe;
  const agent = await billing.agent();
  await agent.pay({ plan: 'annual' });
  const { until } = await agent.access();
  const [{ customer }] = await agent.inStripe();
  const remember = double.ledger.forget(customer);

  expect((await billing.sendWebhook('customer.subscription.deleted', { customer })).status).toBe(200);
  expect((await agent.post('/subscription', {})).status).toBe(200);
  expect(await agent.access()).toEqual({ state: 'cancelled', allowed: true, until });

  remember();
  await billing.reconcile();
  expect(await agent.access()).toEqual({ state: 'active', allowed: true, until });

  double.ledger.forget(customer);
  await agent.pay();
  expect((await agent.access()).state).toBe('active');
});
