// Runs against the double, or against Stripe's test mode when TEST_STRIPE_SECRET_KEY is set.
import { describe, expect, test } from 'vitest';
import { instantOf, useBilling } from '#ops/testing/billing.ts';

const billing = useBilling({ testModeKey: process.env.TEST_STRIPE_SECRET_KEY });

const statusesOf = async (agent) => (await agent.inStripe()).map(({ status }) => status);

describe('paying', () => {
  test.each([
    ['monthly', 999],
    ['annual', 9999],
  ])('the %s plan is charged %i cents and recorded', async (plan, cents) => {
    const agent = await billing.agent();
    const trial = await agent.access();
    const { subscriptionId, currentPeriodEnd, confirm, outcome } = await agent.pay({ plan });
    const end = instantOf(currentPeriodEnd);

    expect([confirm, outcome]).toEqual(['payment', 'succeeded']);
    expect(await agent.access()).toEqual({
      state: 'active',
      allowed: true,
      until: end,
      trial_until: plan === 'monthly' ? trial.until : undefined,
    });
    expect(await agent.records()).toMatchObject([
      {
        id: subscriptionId,
        plan,
        status: 'active',
        current_period_end: currentPeriodEnd,
        end_date: end,
        sub_end_date: end,
        items: { data: [{ price: { unit_amount: cents } }] },
        discount: null,
      },
    ]);
    expect(await agent.history()).toEqual(['SubscriptionOpened by user', 'SubscriptionPaid by user']);
    const [{ customer }] = await agent.inStripe();
    expect((await billing.stripe.sdk.invoices.list({ customer })).data).toMatchObject([
      { amount_paid: cents },
    ]);
  });

  test('a declined card gives nothing, and the next card pays for the same subscription', async () => {
    const agent = await billing.agent();
    const trial = await agent.access();
    const declined = await agent.pay({ token: 'tok_chargeDeclined' });
    expect(declined.outcome).toBe('card_declined');
    expect(await agent.access()).toEqual(trial);
    expect(await agent.records()).toEqual([]);

    expect((await agent.pay()).subscriptionId).toBe(declined.subscriptionId);
    expect(await statusesOf(agent)).toEqual(['active']);
  });

  test('a card that still needs authentication gives nothing', async () => {
    const agent = await billing.agent();
    expect((await agent.pay({ token: 'tok_threeDSecure2Required' })).outcome).toBe('requires_action');
    expect((await agent.access()).state).toBe('trial');
  });

  test('an abandoned order leaves the trial alone, and cannot be paid once another replaces it', async () => {
    const agent = await billing.agent();
    const trial = await agent.access();
    const abandoned = (await agent.order()).body;
    expect(await agent.access()).toEqual(trial);

    await agent.pay({ plan: 'annual' });
    expect(await billing.stripe.confirm(abandoned.clientSecret, await billing.stripe.createCard())).not.toBe(
      'succeeded',
    );
    expect(await statusesOf(agent)).toEqual(['active', 'incomplete_expired']);
    expect(await agent.records()).toMatchObject([{ plan: 'annual' }]);
  });

  test('a double click makes one subscription, and a click after paying charges nothing', async () => {
    const agent = await billing.agent();
    const [first, second] = await Promise.all([agent.order(), agent.order()]);
    expect(first.status).toBe(200);
    expect(second.body).toEqual(first.body);

    await billing.stripe.confirm(first.body.clientSecret, await billing.stripe.createCard());
    expect((await agent.order()).body).toEqual({ ...first.body, clientSecret: null, confirm: null });
    expect(await agent.order({}, 'annual')).toMatchObject({
      status: 409,
      body: { error: 'You already have an active subscription' },
    });
    expect(await statusesOf(agent)).toEqual(['active']);
  });

  test.each([
    ['priceId', async () => billing.stripe.createPrice({ cents: 50, interval: 'year' })],
    ['priceId', async () => undefined],
    ['paymentMethodId', async () => '4242424242424242'],
    ['discountCode', async () => 'X'.repeat(101)],
    ['discountCode', async () => 'A\0B'],
  ])('a wrong %s is refused by name', async (name, value) => {
    const { status, body } = await (await billing.agent()).order({ [name]: await value() });
    expect([status, Object.keys(body.fields)]).toEqual([400, [name]]);
  });
});

describe('coupon codes', () => {
  test.each([
    [{ percent_off: 25 }, { percent_off: 25, amount_off: null }, 749],
    [{ amount_off: 300, currency: 'usd' }, { percent_off: null, amount_off: 300 }, 699],
  ])('%j is taken off, however the code is typed', async (discount, coupon, cents) => {
    const agent = await billing.agent();
    await agent.pay({ discountCode: ` ${(await billing.stripe.createCode(discount)).toLowerCase()} ` });
    expect(await agent.records()).toMatchObject([{ status: 'active', discount: { coupon } }]);
    const [{ customer }] = await agent.inStripe();
    expect((await billing.stripe.sdk.invoices.list({ customer })).data).toMatchObject([
      { amount_paid: cents },
    ]);
  });

  test('at 100% off nothing is charged, and the card is kept for later', async () => {
    const agent = await billing.agent();
    const discountCode = await billing.stripe.createCode({ percent_off: 100 });
    expect(await agent.pay({ discountCode })).toMatchObject({ confirm: 'setup', outcome: 'succeeded' });
    expect((await agent.access()).state).toBe('active');
    expect(await agent.inStripe()).toMatchObject([{ default_payment_method: expect.stringMatching(/^pm_/) }]);
  });

  test("a code that is unknown, withdrawn, someone else's or for first orders orders nothing", async () => {
    const { sdk, createCode } = billing.stripe;
    const agent = await billing.agent();
    const { subscriptionId } = await agent.pay();
    await sdk.subscriptions.cancel(subscriptionId);
    const half = { percent_off: 50 };
    const error = 'This coupon code is not valid or has expired';
    for (const discountCode of [
      'NOSUCHCODE',
      await createCode(half, { active: false }),
      await createCode(half, { customer: (await sdk.customers.create()).id }),
      await createCode(half, { restrictions: { first_time_transaction: true } }),
    ]) {
      expect(await agent.order({ discountCode })).toMatchObject({
        status: 400,
        body: { error, fields: { discountCode: error } },
      });
    }
    expect(await statusesOf(agent)).toEqual(['canceled']);
  });
});

describe('cancelling', () => {
  test('during a longer trial keeps access to the end of the trial', async () => {
    const agent = await billing.agent();
    const { until } = await agent.access();
    const { subscriptionId } = await agent.pay();
    await agent.post('/stripesubscriptioncancel', { subscriptionId });
    expect(await agent.access()).toEqual({ state: 'cancelled', allowed: true, until, trial_until: until });
  });

  test('keeps access to the end of the period, counts once, and can be withdrawn', async () => {
    const agent = await billing.agent();
    const { subscriptionId, currentPeriodEnd } = await agent.pay({ plan: 'annual' });
    for (const _ of ['first', 'repeat'])
      expect((await agent.post('/stripesubscriptioncancel', { subscriptionId })).body.status).toBe(
        'canceled',
      );
    expect(await agent.access()).toEqual({
      state: 'cancelled',
      allowed: true,
      until: instantOf(currentPeriodEnd),
    });
    expect(await agent.records()).toMatchObject([{ status: 'canceled', ended: false }]);
    expect(await agent.inStripe()).toMatchObject([{ status: 'active', cancel_at_period_end: true }]);

    expect((await agent.post('/subscription/resume', { subscriptionId })).body.status).toBe('active');
    expect((await agent.access()).state).toBe('active');
    expect((await agent.history()).slice(2)).toEqual([
      'SubscriptionCancelled by user',
      'SubscriptionResumed by user',
    ]);
  });

  test("on a date, as Stripe's own pages may do it, can be withdrawn too", async () => {
    const agent = await billing.agent();
    const { subscriptionId, currentPeriodEnd } = await agent.pay();
    await billing.stripe.sdk.subscriptions.update(subscriptionId, { cancel_at: currentPeriodEnd });
    await agent.post('/subscription');
    expect((await agent.access()).state).toBe('cancelled');

    await agent.post('/subscription/resume', { subscriptionId });
    expect((await agent.access()).state).toBe('active');
    expect(await agent.inStripe()).toMatchObject([{ cancel_at: null }]);
  });

  test('another plan can follow, and then the old one cannot be resumed beside it', async () => {
    const agent = await billing.agent();
    const { subscriptionId } = await agent.pay();
    await agent.post('/stripesubscriptioncancel', { subscriptionId });
    await agent.pay({ plan: 'annual' });
    expect((await agent.post('/subscription/resume', { subscriptionId })).status).toBe(409);
    expect(await agent.records()).toMatchObject([
      { plan: 'annual', status: 'active' },
      { plan: 'monthly', status: 'canceled' },
    ]);
  });
});

describe('changing the card', () => {
  const cardOf = async (agent) => (await agent.inStripe())[0].default_payment_method;

  async function tryCard(agent, subscriptionId, token) {
    const paymentMethodId = await billing.stripe.createCard(token);
    const { clientSecret } = (await agent.post('/subscription/card-setup', { subscriptionId })).body;
    await billing.stripe.confirm(clientSecret, paymentMethodId);
    return {
      paymentMethodId,
      ...(await agent.put('/subscription/card', { subscriptionId, paymentMethodId })),
    };
  }

  test('charges nothing, and leaves the paid period as it is', async () => {
    const agent = await billing.agent();
    const { subscriptionId } = await agent.pay();
    const before = await agent.records();
    const { status, paymentMethodId } = await tryCard(agent, subscriptionId, 'tok_visa');

    expect([status, await cardOf(agent)]).toEqual([200, paymentMethodId]);
    expect(await agent.records()).toEqual(before);
    const [{ customer }] = await agent.inStripe();
    expect((await billing.stripe.sdk.invoices.list({ customer })).data).toHaveLength(1);
  });

  test("a card that is declined, unchecked, unknown or someone else's leaves the old one", async () => {
    const [agent, other] = [await billing.agent(), await billing.agent()];
    const { subscriptionId } = await agent.pay();
    await other.pay();
    const old = await cardOf(agent);
    const name = (paymentMethodId) => agent.put('/subscription/card', { subscriptionId, paymentMethodId });
    for (const { status, body } of [
      await tryCard(agent, subscriptionId, 'tok_chargeDeclined'),
      await tryCard(agent, subscriptionId, 'tok_threeDSecure2Required'),
      await name('pm_madeup'),
      await name(await cardOf(other)),
    ])
      expect([status, Object.keys(body.fields)]).toEqual([400, ['paymentMethodId']]);
    expect(await cardOf(agent)).toBe(old);
  });

  test('is refused for a subscription that will not renew', async () => {
    const agent = await billing.agent();
    const { subscriptionId } = await agent.pay();
    await agent.post('/stripesubscriptioncancel', { subscriptionId });
    expect((await agent.post('/subscription/card-setup', { subscriptionId })).status).toBe(409);
  });
});

describe('whose subscription', () => {
  test('the refetching routes believe Stripe, and not the body', async () => {
    const agent = await billing.agent();
    const claim = { id: 'sub_madeup', status: 'active', end_date: '2099-01-01T00:00:00.000Z' };
    expect((await agent.post('/subscription', claim)).body).toEqual({ subscription_id: null });
    expect((await agent.access()).state).toBe('trial');

    const { subscriptionId, clientSecret } = (await agent.order()).body;
    await billing.stripe.confirm(clientSecret, await billing.stripe.createCard());
    expect((await agent.patch('/subscription', claim)).body).toEqual({ subscription_id: subscriptionId });
    await billing.stripe.sdk.subscriptions.update(subscriptionId, { cancel_at_period_end: true });
    expect((await agent.get('/stripegetallsubs', { email: agent.email })).body).toMatchObject({
      subscriptions: [{ id: subscriptionId, status: 'canceled' }],
    });
  });

  test('a coordinator learns only that the agent is covered, a stranger nothing, and neither can change it', async () => {
    const [agent, coordinator, stranger] = [
      await billing.agent(),
      await billing.agent(),
      await billing.agent(),
    ];
    await agent.patch('/sub-users', { email: agent.email, subscription_users: [coordinator.email] });
    const { subscriptionId, currentPeriodEnd } = await agent.pay();
    const end = instantOf(currentPeriodEnd);
    const whose = { email: agent.email };

    const covered = [
      { status: 'active', current_period_end: currentPeriodEnd, end_date: end, sub_end_date: end },
    ];
    expect((await coordinator.get('/subscriptions', whose)).body.Items).toEqual(covered);
    expect((await coordinator.get('/stripegetallsubs', whose)).body.subscriptions).toEqual(covered);
    expect((await coordinator.get('/subscriptions/access', whose)).body.state).toBe('active');
    for (const path of ['/subscriptions', '/stripegetallsubs', '/subscriptions/access'])
      expect((await stranger.get(path, whose)).status).toBe(403);

    for (const other of [coordinator, stranger]) {
      expect((await other.order(whose)).body.subscriptionId).not.toBe(subscriptionId);
      for (const path of ['/stripesubscriptioncancel', '/subscription/resume'])
        expect((await other.post(path, { subscriptionId })).status).toBe(404);
    }
    expect(await agent.inStripe()).toMatchObject([{ status: 'active', cancel_at_period_end: false }]);
  });

  test('a customer who was deleted in Stripe can subscribe again', async () => {
    const agent = await billing.agent();
    await agent.order();
    await billing.stripe.sdk.customers.del((await agent.inStripe())[0].customer);
    await agent.pay();
    expect((await agent.access()).state).toBe('active');
  });
});
