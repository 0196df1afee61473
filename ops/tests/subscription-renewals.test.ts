// Runs against the double, or against Stripe's test mode when TEST_STRIPE_SECRET_KEY is set.
import { describe, expect, test } from 'vitest';
import { DAY, HOUR, instantOf, secondsOf, useBilling } from '#ops/testing/billing.ts';

const billing = useBilling({ testModeKey: process.env.TEST_STRIPE_SECRET_KEY });

const LAPSED = { state: 'lapsed', allowed: false, until: null };

/** A yearly plan, so that the trial is long over by its end. */
async function subscriber() {
  const agent = await billing.agent({ timed: true });
  const { subscriptionId, currentPeriodEnd } = await agent.pay({ plan: 'annual' });
  const tell = (type) => billing.sendWebhook(type, { customer: agent.customer.id });
  return { agent, subscriptionId, end: currentPeriodEnd, tell };
}

async function changeCard({ agent, subscriptionId }, token) {
  const { sdk, createCard } = billing.stripe;
  const card = await sdk.paymentMethods.attach(await createCard(token), { customer: agent.customer.id });
  await sdk.subscriptions.update(subscriptionId, { default_payment_method: card.id });
}

async function failRenewal() {
  const subscribed = await subscriber();
  await changeCard(subscribed, 'tok_chargeCustomerFail');
  await subscribed.agent.travelTo(subscribed.end + 3 * HOUR);
  await subscribed.tell('invoice.payment_failed');
  return subscribed;
}

test('a renewal extends the period once it is paid, and access holds while it is being charged', async () => {
  const { agent, end, tell } = await subscriber();
  await agent.travelTo(end + 600);
  await tell('customer.subscription.updated');
  expect(await agent.access()).toEqual({ state: 'active', allowed: true, until: instantOf(end) });

  await agent.travelTo(end + 3 * HOUR);
  await tell('invoice.paid');
  expect(secondsOf((await agent.access()).until)).toBeGreaterThanOrEqual(end + 365 * DAY);
  expect((await agent.history()).slice(2)).toEqual(['SubscriptionPaid by stripe']);
});

test('a cancelled subscription expires on time, with no word from Stripe', async () => {
  const { agent, subscriptionId, end } = await subscriber();
  await agent.post('/stripesubscriptioncancel', { subscriptionId });
  await agent.travelTo(end - HOUR);
  expect((await agent.get('/contracts')).status).toBe(200);

  await agent.travelTo(end + 1);
  expect(await agent.access()).toEqual(LAPSED);
  expect((await agent.get('/contracts')).status).toBe(402);
  expect(await agent.records()).toMatchObject([{ status: 'canceled', ended: true }]);
});

test('the daily reconcile finds a renewal whose webhook never came', async () => {
  const { agent, end } = await subscriber();
  await agent.travelTo(end + 8 * DAY);
  expect(await agent.access()).toEqual(LAPSED);
  await billing.reconcile();
  expect((await agent.access()).state).toBe('active');
  expect((await agent.history()).slice(2)).toEqual(['SubscriptionPaid by system']);
});

describe('a failed renewal', () => {
  test('gives no access, until Stripe collects after all', async () => {
    const failed = await failRenewal();
    const { agent, end, tell } = failed;
    expect(await agent.access()).toEqual({ state: 'payment_failed', allowed: false, until: null });
    expect(await agent.records()).toMatchObject([{ status: 'past_due', current_period_end: end }]);
    expect((await agent.get('/contracts')).status).toBe(402);

    await changeCard(failed, 'tok_visa');
    await billing.stripe.sdk.invoices.pay((await agent.inStripe())[0].latest_invoice);
    await tell('invoice.paid');
    expect((await agent.get('/contracts')).status).toBe(200);
    expect((await agent.history()).slice(2)).toEqual([
      'SubscriptionPaymentFailed by stripe',
      'SubscriptionPaid by stripe',
    ]);
  });

  test('is replaced by paying with another card, so only one subscription can be charged', async () => {
    const { agent } = await failRenewal();
    await agent.pay();
    expect((await agent.access()).state).toBe('active');
    expect((await agent.inStripe()).map(({ status }) => status)).toEqual(['active', 'canceled']);
  });

  test('ends at once when it is cancelled', async () => {
    const { agent, subscriptionId } = await failRenewal();
    await agent.post('/stripesubscriptioncancel', { subscriptionId });
    expect(await agent.inStripe()).toMatchObject([{ status: 'canceled' }]);
    expect(await agent.access()).toEqual(LAPSED);
    expect((await agent.post('/subscription/resume', { subscriptionId })).status).toBe(409);
  });

  test('is not paid by writing its invoice off', async () => {
    const { agent, tell } = await failRenewal();
    await billing.stripe.sdk.invoices.voidInvoice((await agent.inStripe())[0].latest_invoice);
    await tell('invoice.voided');
    expect((await agent.access()).allowed).toBe(false);
  });
});

describe('webhooks', () => {
  /** An agent who has paid, and closed the browser before it could say so. */
  async function paidUntold() {
    const agent = await billing.agent();
    const { clientSecret } = (await agent.order()).body;
    const [incomplete] = await agent.inStripe();
    await billing.stripe.confirm(clientSecret, await billing.stripe.createCard());
    return { agent, incomplete, active: (await agent.inStripe())[0] };
  }

  test('repeated and shuffled, they leave what is true now, once', async () => {
    const { agent, incomplete, active } = await paidUntold();
    const cancelled = await billing.stripe.sdk.subscriptions.update(active.id, {
      cancel_at_period_end: true,
    });
    const sign = (object) => billing.stripe.webhook('customer.subscription.updated', object, billing.clock());
    const [first, second, third] = [incomplete, active, cancelled].map(sign);
    const send = async (webhook) =>
      (await billing.product.anonymous.post('/stripe/webhook', ...webhook)).status;

    const statuses = await Promise.all([third, first, third, second].map(send));
    statuses.push(await send(second), await send(first));
    expect(statuses).toEqual([200, 200, 200, 200, 200, 200]);
    expect((await agent.access()).state).toBe('cancelled');
    expect((await agent.history()).slice(1)).toEqual([
      'SubscriptionPaid by stripe',
      'SubscriptionCancelled by stripe',
    ]);
  });

  test('unsigned, wrongly signed, altered or old, they are refused and change nothing', async () => {
    const { agent, active } = await paidUntold();
    const sign = (at, secret?) => billing.stripe.webhook('customer.subscription.updated', active, at, secret);
    const now = billing.clock();
    const [payload, headers] = sign(now);
    for (const webhook of [
      [payload],
      [undefined, headers],
      sign(now, 'whsec_another'),
      [`${payload} `, headers],
      sign(instantOf(secondsOf(now) - HOUR)),
    ])
      expect((await billing.product.anonymous.post('/stripe/webhook', ...webhook)).status).toBe(400);
    expect((await agent.access()).state).toBe('trial');

    await billing.product.anonymous.post('/stripe/webhook', payload, headers);
    expect((await agent.access()).state).toBe('active');
  });

  test('about anything else, they are acknowledged', async () => {
    expect((await billing.sendWebhook('invoice.paid', { customer: 'cus_notours' })).status).toBe(200);
    expect((await billing.sendWebhook('price.created', { id: 'price_madeup' })).status).toBe(200);
  });
});
