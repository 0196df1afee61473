import { plain, requestsOf } from './requests.ts';

export function billingExamples(office) {
  const { must } = office;
  const { newcomer } = requestsOf(office);

  async function order() {
    const { priceIds, createCard } = office.stripe;
    return { by: await newcomer(), body: { priceId: priceIds.monthly, paymentMethodId: await createCard() } };
  }

  async function subscription() {
    const { by, body } = await order();
    const { subscriptionId, clientSecret } = await must(by, 'POST /stripepaymentintent', { body });
    await office.stripe.confirm(clientSecret, body.paymentMethodId);
    await must(by, 'POST /subscription');
    return { by, body: { subscriptionId } };
  }

  return {
    'POST /stripepaymentintent': order,
    'POST /subscription': plain,
    'PATCH /subscription': plain,
    'POST /stripesubscriptioncancel': subscription,
    'POST /subscription/card-setup': subscription,
    'PUT /subscription/card': async () => {
      const { by, body } = await subscription();
      const { clientSecret } = await must(by, 'POST /subscription/card-setup', { body });
      const paymentMethodId = await office.stripe.createCard();
      await office.stripe.confirm(clientSecret, paymentMethodId);
      return { by, body: { ...body, paymentMethodId } };
    },
    'POST /subscription/resume': async () => {
      const request = await subscription();
      await must(request.by, 'POST /stripesubscriptioncancel', request);
      return request;
    },
    'POST /stripe/webhook': () => {
      const [payload, header] = office.stripe.webhook(
        'invoice.paid',
        { customer: 'cus_other' },
        office.clock(),
      );
      return { header, body: Buffer.from(payload) };
    },
  };
}
