import { z } from 'zod';
import { StoreUnavailable } from '#event-store/event-store.ts';
import { emailOfCustomer } from '#projections/billing/customers-view.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { VIEW_WAIT_MS } from '../http/dispatch.ts';

/**
 * Webhooks can repeat and arrive in any order, so a webhook only tells us which customer to fetch from
 * Stripe. Stripe retries it after any response but 200.
 */
export function webhookRoute(api: Api, { db, store, views, clock, billing }: Dependencies): void {
  if (!billing) return;
  const { payments, withSubscriber } = billing;

  async function accountOf(customerId: string): Promise<string | undefined> {
    const known = await emailOfCustomer(db, customerId);
    if (known) return known;
    // Wait for the view to catch up before concluding that the customer is not ours.
    if (!(await views.reach(await store.head(), VIEW_WAIT_MS)))
      throw new StoreUnavailable('the views are behind');
    return emailOfCustomer(db, customerId);
  }

  api.register(async (scope) => {
    // The signature covers the bytes as they were sent.
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
    scope.post<{ Body: Buffer | undefined }>(
      '/stripe/webhook',
      {
        config: { public: true, rateLimit: false, takesAnything: true },
        schema: {
          tags: ['Subscriptions'],
          summary: 'Takes events that Stripe has signed',
          response: { 200: z.object({ received: z.literal(true) }) },
        },
      },
      async ({ body = Buffer.alloc(0), headers }) => {
        const customerId = payments.customerIn(body, headers['stripe-signature']?.toString() ?? '', clock());
        const email = customerId && (await accountOf(customerId));
        if (email) await withSubscriber(email, { kind: 'stripe' }, (subscriber) => subscriber.refresh());
        return { received: true };
      },
    );
  });
}
