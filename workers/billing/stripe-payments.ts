import Stripe from 'stripe';
import { PLANS } from '#domain/billing/plans.ts';
import type { PlanId } from '#domain/identity/account-billing.ts';
import { hashJson } from '#event-store/chain.ts';
import { RequestRefused } from '../errors.ts';
import {
  BAD_CARD,
  BAD_CODE,
  BAD_SIGNATURE,
  type LiveSubscription,
  type Payments,
  PaymentsUnavailable,
} from './payments.ts';
import { EXPANDED, translate } from './stripe-subscription.ts';

interface StripeOptions {
  secretKey: string;
  webhookSecret: string;
  priceIds: Record<PlanId, string>;
  /** Overrides the origin of Stripe's API. */
  apiUrl: string | undefined;
}

const TIMEOUT_MS = 10_000;

export function connectToStripe({ secretKey, apiUrl }: Pick<StripeOptions, 'secretKey' | 'apiUrl'>): Stripe {
  const url = apiUrl ? new URL(apiUrl) : undefined;
  const secure = url?.protocol === 'https:';
  return new Stripe(secretKey, {
    timeout: TIMEOUT_MS,
    maxNetworkRetries: 1,
    telemetry: false,
    ...(url && {
      host: url.hostname,
      port: url.port || (secure ? 443 : 80),
      protocol: secure ? 'https' : 'http',
    }),
  });
}

/** The SDK's errors contain whole responses, including client secrets, so only a summary is logged. */
function unavailable(error: unknown): never {
  if (!(error instanceof Stripe.errors.StripeError)) throw error;
  throw new PaymentsUnavailable(`${error.type} (${error.requestId ?? 'no reply'}): ${error.message}`);
}

const isInvalid = (error: unknown, about: RegExp): boolean =>
  error instanceof Stripe.errors.StripeInvalidRequestError && about.test(`${error.code} ${error.param}`);

export function createStripePayments(options: StripeOptions): Payments {
  const { priceIds, webhookSecret } = options;
  const stripe = connectToStripe(options);

  /** Nobody may be charged another amount than the page showed. */
  async function checkPrice(plan: PlanId): Promise<void> {
    const { cents, interval } = PLANS[plan];
    const { unit_amount, currency, recurring } = await stripe.prices
      .retrieve(priceIds[plan])
      .catch(unavailable);
    const sameAmount = unit_amount === cents && currency === 'usd';
    if (sameAmount && recurring?.interval === interval && recurring.interval_count === 1) return;
    throw new PaymentsUnavailable(`The ${plan} price in Stripe must be ${cents} US cents every ${interval}.`);
  }

  async function findPromotion(code: string, customerId: string): Promise<string> {
    for await (const { id, customer } of stripe.promotionCodes.list({ code, active: true })) {
      if (customer === null || customer === customerId) return id;
    }
    throw new RequestRefused(BAD_CODE);
  }

  return {
    hasCustomer: (customerId) =>
      stripe.customers.retrieve(customerId).then(
        (customer) => !customer.deleted,
        (error) => (isInvalid(error, /resource_missing/) ? false : unavailable(error)),
      ),

    createCustomer: (email, attempt) =>
      stripe.customers
        .create({ email }, { idempotencyKey: hashJson(['customer', email, attempt]) })
        .then(({ id }) => id, unavailable),

    async subscriptionsOf(customer): Promise<LiveSubscription[]> {
      const newestFirst = await stripe.subscriptions
        .list({ customer, status: 'all', limit: 100, expand: EXPANDED.map((path) => `data.${path}`) })
        .autoPagingToArray({ limit: 10_000 })
        // The customer was deleted, or was made under other keys.
        .catch((error) => (isInvalid(error, /resource_missing customer/) ? [] : unavailable(error)));
      return newestFirst.reverse().flatMap((subscription) => translate(subscription, priceIds) ?? []);
    },

    async prepare(customer, order, earlier): ReturnType<Payments['prepare']> {
      const { plan, code } = order;
      await checkPrice(plan);
      const promotion = code && (await findPromotion(code, customer).catch(unavailable));
      const request: Stripe.SubscriptionCreateParams = {
        customer,
        items: [{ price: priceIds[plan] }],
        ...(promotion && { discounts: [{ promotion_code: promotion }] }),
        // Nothing is charged until the browser confirms, so a request that is repeated or lost costs nothing.
        payment_behavior: 'default_incomplete',
        payment_settings: { save_default_payment_method: 'on_subscription', payment_method_types: ['card'] },
        metadata: { closing_countdown_plan: plan, ...(code && { closing_countdown_code: code }) },
        expand: EXPANDED,
      };
      return async () => {
        const created = await stripe.subscriptions
          .create(request, { idempotencyKey: hashJson(['subscription', customer, order, earlier]) })
          .catch((error) => {
            // A valid code can still be limited to first orders, or to another product.
            if (isInvalid(error, /promotion_code|coupon|discounts/)) throw new RequestRefused(BAD_CODE);
            return unavailable(error);
          });
        const subscription = translate(created, priceIds);
        if (!subscription) throw new PaymentsUnavailable(`Stripe made ${created.id} without its price.`);
        return subscription;
      };
    },

    async endWithPeriod({ id }): Promise<void> {
      await stripe.subscriptions.update(id, { cancel_at_period_end: true }).catch(unavailable);
    },

    async renew({ id, endsByDate }): Promise<void> {
      await stripe.subscriptions
        .update(id, endsByDate ? { cancel_at: '' } : { cancel_at_period_end: false })
        .catch(unavailable);
    },

    async setUpCard(customer): Promise<string> {
      const { id, client_secret } = await stripe.setupIntents
        .create({ customer, usage: 'off_session', allowed_payment_method_types: ['card'] })
        .catch(unavailable);
      if (!client_secret) throw new PaymentsUnavailable(`Stripe made ${id} without its secret.`);
      return client_secret;
    },

    async chargeTo({ id }, paymentMethodId): Promise<void> {
      await stripe.subscriptions.update(id, { default_payment_method: paymentMethodId }).catch((error) => {
        if (isInvalid(error, /payment_method/)) throw new RequestRefused(BAD_CARD);
        return unavailable(error);
      });
    },

    async abandon({ id, standing, invoiceId }): Promise<void> {
      // Voiding the first invoice ends the subscription, and fails if another tab has just paid it.
      if (standing === 'awaiting-payment' && invoiceId)
        await stripe.invoices.voidInvoice(invoiceId).catch(unavailable);
      else await stripe.subscriptions.cancel(id).catch(unavailable);
    },

    customerIn(webhook, signature, now): string | undefined {
      try {
        const { DEFAULT_TOLERANCE } = stripe.webhooks;
        const { object } = stripe.webhooks.constructEvent(
          webhook,
          signature,
          webhookSecret,
          DEFAULT_TOLERANCE,
          undefined,
          Date.parse(now),
        ).data;
        return 'customer' in object && typeof object.customer === 'string' ? object.customer : undefined;
      } catch {
        throw new RequestRefused(BAD_SIGNATURE);
      }
    },
  };
}
