import type { z } from 'zod';
import type { AddedWebhook, DeliveryReply, WebhookReply } from '#command-api/webhooks/schemas.ts';
import type { newWebhook } from '#domain/webhooks/webhook.ts';
import { api } from '#web/shared/api/api.ts';
import { type Keyed, write } from '#web/shared/api/idempotency.ts';
import { type List, type Params, pagesOf } from '#web/shared/api/pages.ts';
import { type Command, useRouteCommand } from '#web/shared/api/use-command.ts';

/** The body of each command on one webhook, by its path. */
interface Commands {
  '/webhooks': { webhook_id: string; paused?: boolean; types?: string[] | null };
  '/webhooks/remove': { webhook_id: string };
  '/webhooks/test': { webhook_id: string };
  '/webhooks/resend': { webhook_id: string; delivery_id: string };
}

/** A delivery is no event in the log, so no live update tells of it. */
export const REFRESHING = { pollingInterval: 2000, skipPollingIfUnfocused: true };

const webhooksApi = api.enhanceEndpoints({ addTagTypes: ['Webhooks'] }).injectEndpoints({
  endpoints: (build) => ({
    webhooks: build.query<List<WebhookReply>, void>({
      query: () => ({ url: '/webhooks' }),
      providesTags: ['Webhooks'],
      keepUnusedDataFor: 0,
    }),
    deliveries: build.infiniteQuery<List<DeliveryReply>, Params, string>({
      ...pagesOf('/webhooks/deliveries'),
      providesTags: ['Webhooks'],
    }),
    addWebhook: build.mutation<
      AddedWebhook,
      Keyed<Omit<z.input<typeof newWebhook>, 'types'> & { types: string[] | null }>
    >({
      query: write('POST', '/webhooks'),
      invalidatesTags: ['Webhooks'],
    }),
    webhookCommand: build.mutation<unknown, Keyed<unknown> & { route: keyof Commands }>({
      query: ({ route, ...keyed }) => write(route === '/webhooks' ? 'PATCH' : 'POST', route)(keyed),
      // A removed webhook has no deliveries to read, and its page is about to close.
      invalidatesTags: (_, error, { route }) => (route === '/webhooks/remove' && !error ? [] : ['Webhooks']),
    }),
  }),
});

export const { useWebhooksQuery, useDeliveriesInfiniteQuery, useAddWebhookMutation } = webhooksApi;

export const useWebhookCommand = <Route extends keyof Commands>(route: Route): Command<Commands[Route]> =>
  useRouteCommand(webhooksApi.useWebhookCommandMutation(), route);
