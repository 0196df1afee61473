import { refuse, refuseField } from '#domain/decision.ts';
import { type Billing, NO_BILLING, PLAN_IDS } from '#domain/identity/account-billing.ts';
import type { BillingService } from '#workers/billing/service.ts';
import type { Subscriber } from '#workers/billing/subscriber.ts';
import { RequestRefused } from '#workers/errors.ts';
import { consume, HOUR_MS } from '#workers/limits/limits.ts';
import type { Dependencies } from '../dependencies.ts';
import { actorOf } from '../http/actor.ts';
import type { Api } from '../http/api.ts';
import { cancel, ownRenewing, resume, subscribe } from './commands.ts';
import { unixSecondsOf } from './records.ts';
import {
  cardRequest,
  cardSetupReply,
  outcomeReply,
  paymentReply,
  paymentRequest,
  refreshReply,
  subscriptionRequest,
} from './schemas.ts';

/** Stripe's rate limit is shared by the whole server, so each user gets only a small part of it. */
export const STRIPE_CALLS = { rateLimit: { max: 30, timeWindow: 60_000 } };

/** Enough for any honest mistake, and too few to guess codes or try stolen cards with. */
const PAYMENT_ATTEMPTS_PER_HOUR = 20;

const tags = ['Subscriptions'];
const BILLING_OFF = refuse('conflict', 'Billing is off on this server, so there is nothing to pay or cancel');
const NOT_OUR_PRICE = refuseField('priceId', 'priceId must be that of the annual or the monthly plan');

function asUser<Result>(
  service: BillingService | undefined,
  email: string,
  work: (subscriber: Subscriber) => Promise<Result>,
): Promise<Result> {
  if (!service) throw new RequestRefused(BILLING_OFF);
  return service.withSubscriber(email, actorOf({ email }), work);
}

export async function refreshCaller(service: BillingService | undefined, email: string): Promise<Billing> {
  return service ? (await asUser(service, email, (subscriber) => subscriber.refresh())).billing : NO_BILLING;
}

export function subscriptionWriteRoutes(api: Api, { db, clock, billing: service }: Dependencies): void {
  const countAttempt = (email: string): Promise<unknown> =>
    consume(db, [{ key: ['payments', email], max: PAYMENT_ATTEMPTS_PER_HOUR, windowMs: HOUR_MS }], clock());

  for (const method of ['POST', 'PATCH']) {
    api.route({
      method,
      url: '/subscription',
      // The original API specification sends a body without defining it.
      config: { ...STRIPE_CALLS, takesAnything: true },
      schema: {
        tags,
        summary: "Refetch the caller's subscription from Stripe",
        description: 'Any body is ignored.',
        response: { 200: refreshReply },
      },
      async handler({ caller }): Promise<{ subscription_id: string | null }> {
        const { subscriptions } = await refreshCaller(service, caller.email);
        return { subscription_id: subscriptions.findLast(({ paid }) => paid)?.id ?? null };
      },
    });
  }

  api.post(
    '/stripepaymentintent',
    {
      schema: {
        tags,
        summary: 'Start a subscription for the caller',
        description:
          'The browser then confirms `clientSecret` with the card, and calls `POST /subscription`. ' +
          'The same order again gives the same subscription. Another order ends any unpaid one, and gives 409 while a paid one is set to renew.',
        body: paymentRequest,
        response: { 200: paymentReply },
      },
    },
    async ({ body, caller: { email } }) => {
      if (!service) throw new RequestRefused(BILLING_OFF);
      const plan = PLAN_IDS.find((id) => service.priceIds[id] === body.priceId);
      if (!plan) throw new RequestRefused(NOT_OUR_PRICE);
      await countAttempt(email);
      // Stripe.js makes a new payment method for each press of the button.
      const order = { plan, code: body.discountCode ?? null, attempt: body.paymentMethodId };
      const { id, pending, periodEnd } = await asUser(service, email, (subscriber) =>
        subscribe(subscriber, order),
      );
      return {
        subscriptionId: id,
        clientSecret: pending?.clientSecret ?? null,
        confirm: pending?.confirm ?? null,
        currentPeriodEnd: unixSecondsOf(periodEnd),
      };
    },
  );

  const change = { tags, body: subscriptionRequest, response: { 200: outcomeReply } };

  api.post(
    '/stripesubscriptioncancel',
    {
      config: STRIPE_CALLS,
      schema: { ...change, summary: 'Cancel when the paid period ends, or now if unpaid' },
    },
    async ({ body, caller }) => {
      await asUser(service, caller.email, (subscriber) => cancel(subscriber, body.subscriptionId));
      return { status: 'canceled' as const, message: 'Your subscription will not renew.' };
    },
  );

  api.post(
    '/subscription/resume',
    { config: STRIPE_CALLS, schema: { ...change, summary: 'Withdraw a cancellation' } },
    async ({ body, caller }) => {
      await asUser(service, caller.email, (subscriber) => resume(subscriber, body.subscriptionId));
      return { status: 'active' as const, message: 'Your subscription will renew.' };
    },
  );

  api.post(
    '/subscription/card-setup',
    {
      config: STRIPE_CALLS,
      schema: {
        tags,
        summary: "Begin to change a subscription's card",
        description:
          'The browser then confirms `clientSecret` with the card, and calls `PUT /subscription/card`.',
        body: subscriptionRequest,
        response: { 200: cardSetupReply },
      },
    },
    ({ body, caller: { email } }) =>
      asUser(service, email, async (subscriber) => {
        const { customerId } = await ownRenewing(subscriber, body.subscriptionId);
        await countAttempt(email);
        return { clientSecret: await subscriber.payments.setUpCard(customerId) };
      }),
  );

  api.put(
    '/subscription/card',
    {
      config: STRIPE_CALLS,
      schema: { ...change, summary: 'Charge later renewals to a card that was set up', body: cardRequest },
    },
    async ({ body: { subscriptionId, paymentMethodId }, caller }) => {
      await asUser(service, caller.email, async (subscriber) =>
        subscriber.payments.chargeTo(await ownRenewing(subscriber, subscriptionId), paymentMethodId),
      );
      return { status: 'active' as const, message: 'Your next renewal will be charged to the new card.' };
    },
  );
}
