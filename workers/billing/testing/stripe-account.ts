import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { PLANS } from '#domain/billing/plans.ts';
import { connectToStripe } from '../stripe-payments.ts';
import { DOUBLE_SECRET_KEY, startStripeDouble } from './stripe-double.ts';

const WEBHOOK_SECRET = 'whsec_madeup';

/**
 * A Stripe account with our two prices, and what its owner and its customers can do there.
 * With `testModeKey` it is Stripe's own test mode, and otherwise the double.
 */
export async function openStripeAccount({ clock = undefined, testModeKey = undefined } = {}) {
  if (testModeKey && !testModeKey.startsWith('sk_test_')) throw new Error('Tests take only a test-mode key.');
  const double = testModeKey ? undefined : await startStripeDouble(clock);
  const secretKey = testModeKey || DOUBLE_SECRET_KEY;
  const sdk = connectToStripe({ secretKey, apiUrl: double?.url });

  async function createPrice({ cents, interval }) {
    const product_data = { name: 'Closing Countdown (test)' };
    const price = { unit_amount: cents, currency: 'usd', recurring: { interval }, product_data };
    return (await sdk.prices.create(price)).id;
  }
  const priceIds = { annual: await createPrice(PLANS.annual), monthly: await createPrice(PLANS.monthly) };

  return {
    sdk,
    double,
    priceIds,
    createPrice,
    env: {
      STRIPE_SECRET_KEY: secretKey,
      STRIPE_PUBLISHABLE_KEY: 'pk_test_madeup',
      STRIPE_WEBHOOK_SECRET: WEBHOOK_SECRET,
      STRIPE_ANNUAL_PRICE_ID: priceIds.annual,
      STRIPE_MONTHLY_PRICE_ID: priceIds.monthly,
      STRIPE_API_URL: double?.url,
    },

    /** Gives a code that customers can type. */
    async createCode(discount, options = {}) {
      const coupon = await sdk.coupons.create({ duration: 'forever', ...discount });
      const code = `TEST${randomUUID().slice(0, 8).toUpperCase()}`;
      await sdk.promotionCodes.create({ code, promotion: { type: 'coupon', coupon: coupon.id }, ...options });
      return code;
    },

    createCard: async (token = 'tok_visa') =>
      (await sdk.paymentMethods.create({ type: 'card', card: { token } })).id,

    /** The browser's part of a payment. Gives the intent's status, or the code of the card's refusal. */
    confirm(clientSecret, payment_method) {
      const [id] = clientSecret.split('_secret_');
      const intents = id.startsWith('seti_') ? sdk.setupIntents : sdk.paymentIntents;
      return intents.confirm(id, { payment_method }).then(
        ({ status }) => status,
        ({ code }) => code,
      );
    },

    /** A customer whose time can be moved on. */
    async createCustomer(email, now) {
      const { testClocks } = sdk.testHelpers;
      const { id: test_clock } = await testClocks.create({ frozen_time: Math.floor(Date.parse(now) / 1000) });
      const { id } = await sdk.customers.create({ email, test_clock });
      async function advanceTo(frozen_time) {
        await testClocks.advance(test_clock, { frozen_time });
        const status = async () => (await testClocks.retrieve(test_clock)).status;
        await expect.poll(status, { interval: 1000, timeout: 50_000 }).toBe('ready');
      }
      return { id, advanceTo };
    },

    /** A webhook's body and headers, signed at `now`. */
    webhook(type, object, now, secret = WEBHOOK_SECRET) {
      const payload = JSON.stringify(
        { id: `evt_${randomUUID()}`, object: 'event', type, data: { object } },
        null,
        2,
      );
      const timestamp = Math.floor(Date.parse(now) / 1000);
      return [
        payload,
        { 'stripe-signature': sdk.webhooks.generateTestHeaderString({ payload, secret, timestamp }) },
      ];
    },

    stop: async () => double?.stop(),
  };
}
