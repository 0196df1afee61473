import { expect } from 'vitest';
import { HOUR, instantOf, registerCustomer } from '#ops/testing/billing.ts';
import { must } from './requests.ts';

/** A subscription that is cancelled and resumed, loses its discount, and ends after a renewal that fails. */
export async function subscribe({ app, stripe, people, moveTo }) {
  const customer = await registerCustomer(app, stripe, people.subscriber.email);
  async function renew(periodEnd) {
    await customer.advanceTo(periodEnd + 3 * HOUR);
    await moveTo(instantOf(periodEnd + 3 * HOUR));
    const webhook = stripe.webhook('invoice.paid', { customer: customer.id }, app.product.deps.clock());
    expect((await app.anonymous.post('/stripe/webhook', ...webhook)).status).toBe(200);
  }

  const paymentMethodId = await stripe.createCard();
  const { subscriptionId, clientSecret, currentPeriodEnd } = await must(
    people.subscriber,
    'POST /stripepaymentintent',
    {
      priceId: stripe.priceIds.monthly,
      paymentMethodId,
      discountCode: await stripe.createCode({ percent_off: 50 }),
    },
  );
  await must(people.subscriber, 'POST /subscription');
  await stripe.confirm(clientSecret, paymentMethodId);
  await must(people.subscriber, 'POST /subscription');
  await must(people.subscriber, 'POST /stripesubscriptioncancel', { subscriptionId });
  await must(people.subscriber, 'POST /subscription/resume', { subscriptionId });
  const card = await stripe.createCard('tok_chargeCustomerFail');
  await stripe.sdk.paymentMethods.attach(card, { customer: customer.id });
  await stripe.sdk.subscriptions.update(subscriptionId, { default_payment_method: card });
  stripe.double.ledger.get(subscriptionId).discounts = [];
  await renew(currentPeriodEnd);
  await must(people.subscriber, 'POST /stripesubscriptioncancel', { subscriptionId });
}
