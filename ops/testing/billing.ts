import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { accountIdOf } from '#event-store/streams.ts';
import { openStripeAccount } from '#workers/billing/testing/stripe-account.ts';
import { startProduct } from './product.ts';

export const HOUR = 3600;
export const DAY = 24 * HOUR;

/** An agent with a customer in Stripe whose time can be moved on, as the product would have registered it. */
export async function registerCustomer({ product }, stripe, email) {
  const customer = await stripe.createCustomer(email, product.deps.clock());
  const { position } = await product.deps.accounts.execute(accountIdOf(email), {
    actor: { kind: 'operator' },
    decide: () => ({ ok: true, events: [{ type: 'CustomerRegistered', data: { customerId: customer.id } }] }),
  });
  expect(await product.deps.views.reach(position, 20_000)).toBe(true);
  return customer;
}

/** Gives a test file the product with billing on, and a clock that a test can move until it ends. */
export function useBilling({ testModeKey = undefined } = {}) {
  let ahead = 0;
  const clock = () => new Date(Date.now() + ahead).toISOString();

  const billing = {
    clock,
    product: undefined,
    stripe: undefined,

    /** A new agent, with the steps of paying. With `timed`, Stripe's time moves with the server's. */
    async agent({ timed = false } = {}) {
      const { product, stripe } = billing;
      const agent = await product.user('agent');
      await agent.get('/subscriptions');
      const customer = timed ? await registerCustomer(product, stripe, agent.email) : undefined;
      return Object.assign(agent, {
        customer,
        order: async (fields = {}, plan = 'monthly') =>
          agent.post('/stripepaymentintent', {
            email: agent.email,
            priceId: stripe.priceIds[plan],
            paymentMethodId: await stripe.createCard(),
            discountCode: null,
            ...fields,
          }),
        /** Orders, confirms and tells the server, as the payment page does. Gives the order's reply. */
        async pay({ plan = 'monthly', token = 'tok_visa', discountCode = null } = {}) {
          const paymentMethodId = await stripe.createCard(token);
          const { status, body } = await agent.order({ paymentMethodId, discountCode }, plan);
          expect(status, JSON.stringify(body)).toBe(200);
          const outcome = await stripe.confirm(body.clientSecret, paymentMethodId);
          await agent.post('/subscription');
          return { ...body, outcome };
        },
        access: async () => (await agent.get('/subscriptions/access')).body,
        records: async () => (await agent.get('/subscriptions')).body.Items,
        /** The account's billing events, as `Type by actor`. */
        async history() {
          const events = await product.product.deps.accounts.events(accountIdOf(agent.email));
          return events
            .filter(({ type }) => type.startsWith('Subscription'))
            .map(({ type, actor }) => `${type} by ${actor.kind}`);
        },
        async inStripe() {
          const { billing } = await product.product.deps.accounts.load(accountIdOf(agent.email));
          return (await stripe.sdk.subscriptions.list({ customer: billing.customerId, status: 'all' })).data;
        },
        /** Moves to a time in Unix seconds, by when the old token has expired. */
        async travelTo(seconds) {
          await customer?.advanceTo(seconds);
          ahead = seconds * 1000 - Date.now();
          Object.assign(agent, await product.signIn(agent.email));
        },
      });
    },

    sendWebhook: (type, object) =>
      billing.product.anonymous.post('/stripe/webhook', ...billing.stripe.webhook(type, object, clock())),

    reconcile() {
      const { jobs } = billing.product.product;
      return jobs.find(({ name }) => name === 'reconcile-subscriptions').run(new AbortController().signal);
    },
  };

  beforeAll(async () => {
    billing.stripe = await openStripeAccount({ clock, testModeKey });
    billing.product = await startProduct({ env: billing.stripe.env, clock });
  });

  afterEach(() => {
    ahead = 0;
    if (billing.stripe.double) Object.assign(billing.stripe.double, { down: false, beforeReply: undefined });
  });

  afterAll(async () => {
    await billing.product?.stop();
    await billing.stripe?.stop();
  });

  return billing;
}

export const secondsOf = (instant) => Math.floor(Date.parse(instant) / 1000);
export const instantOf = (seconds) => new Date(seconds * 1000).toISOString();
