import {
  accessFromLog,
  billingSince,
  gateOf,
  noteStartJob,
  type ReadAccess,
} from '#command-api/billing/gate.ts';
import { subscriptionReadRoutes } from '#command-api/billing/read-routes.ts';
import { webhookRoute } from '#command-api/billing/webhook.ts';
import { type Checkout, subscriptionWriteRoutes } from '#command-api/billing/write-routes.ts';
import type { Gate } from '#command-api/contracts/access.ts';
import type { ContentSources } from '#command-api/http/security-headers.ts';
import { FREE_ACCESS } from '#domain/billing/access.ts';
import { reconcileJob } from '#workers/billing/reconcile.ts';
import { subscribers } from '#workers/billing/subscriber.ts';
import type { Feature, Parts } from './feature.ts';

export interface BillingFeature extends Feature {
  gate: Gate;
}

/** What Stripe.js needs for the card field and for a bank's confirmation. */
const STRIPE_SOURCES: ContentSources = {
  'script-src': ['https://js.stripe.com', 'https://*.js.stripe.com'],
  'frame-src': ['https://js.stripe.com', 'https://*.js.stripe.com', 'https://hooks.stripe.com'],
  'connect-src': ['https://api.stripe.com'],
};

function routesAndGate(parts: Parts, readAccess: ReadAccess, checkout?: Checkout): BillingFeature {
  return {
    gate: gateOf(readAccess),
    api(api): void {
      subscriptionReadRoutes(api, parts, readAccess, checkout);
      subscriptionWriteRoutes(api, parts, checkout);
    },
  };
}

export async function wireBilling(parts: Parts): Promise<BillingFeature> {
  const { stripe } = parts.settings;
  if (!stripe) return routesAndGate(parts, async () => FREE_ACCESS);

  // The SDK is large, and a server without billing should not wait for it to load.
  const { createStripePayments } = await import('#workers/billing/stripe-payments.ts');
  const { publishableKey, priceIds } = stripe;
  const payments = createStripePayments(stripe);
  const withSubscriber = subscribers(parts.accounts, payments);
  const since = billingSince(parts);
  const { gate, api } = routesAndGate(parts, accessFromLog(parts, since), { withSubscriber, priceIds });
  return {
    gate,
    api(scope): void {
      // On a new server the log is empty at start, so the first user's first request is what notes it.
      scope.addHook('preHandler', async (request) => {
        if (!request.routeOptions.config.public) await since();
      });
      api?.(scope);
      webhookRoute(scope, parts, payments, withSubscriber);
    },
    jobs: [noteStartJob(parts, since), reconcileJob(parts.db, withSubscriber, parts.logger)],
    config: { billing: { publishableKey, priceIds } },
    contentSources: STRIPE_SOURCES,
  };
}
