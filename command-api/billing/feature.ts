import { billingCustomersView } from '#projections/billing/customers-view.ts';
import { reconcileJob } from '#workers/billing/reconcile.ts';
import { noteStartJob } from '#workers/billing/service.ts';
import type { Feature } from '../feature.ts';
import type { ContentSources } from '../http/security-headers.ts';
import { noteStartOnRequest } from './gate.ts';
import { subscriptionReadRoutes } from './read-routes.ts';
import { webhookRoute } from './webhook.ts';
import { subscriptionWriteRoutes } from './write-routes.ts';

/** What Stripe.js needs for the card field and for a bank's confirmation. */
const STRIPE_SOURCES: ContentSources = {
  'script-src': ['https://js.stripe.com', 'https://*.js.stripe.com'],
  'frame-src': ['https://js.stripe.com', 'https://*.js.stripe.com', 'https://hooks.stripe.com'],
  'connect-src': ['https://api.stripe.com'],
};

/** Trials and subscriptions. */
export const billingFeature: Feature = {
  routes: [noteStartOnRequest, subscriptionReadRoutes, subscriptionWriteRoutes, webhookRoute],
  views: [billingCustomersView],
  jobs: [
    (deps) => deps.billing && noteStartJob(deps, deps.billing),
    (deps) => deps.billing && reconcileJob(deps, deps.billing),
  ],
  contentSources: ({ billing }) => (billing ? [STRIPE_SOURCES] : []),
};
