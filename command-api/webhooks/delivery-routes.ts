import { z } from 'zod';
import { refuse } from '#domain/decision.ts';
import { formatStreet } from '#domain/places/address.ts';
import { DAYS_KEPT, DELIVERY_STATES, TEST_TYPE } from '#domain/webhooks/webhook.ts';
import { derivedId } from '#event-store/streams.ts';
import { RequestRefused } from '#workers/errors.ts';
import { openForReader } from '#workers/history/feed-entries.ts';
import { type Delivery, listDeliveries, queueTest, resend } from '#workers/webhooks/deliveries.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { commandIdOf } from '../http/dispatch.ts';
import { paging, toList } from '../http/paging.ts';
import { listReply } from '../http/schemas.ts';
import { openWebhook } from './access.ts';
import { type DeliveryReply, deliveryId, deliveryReply, webhookId } from './schemas.ts';

const tags = ['Webhooks'];

/** Each makes us call someone else's server. */
const config = { rateLimit: { max: 30, timeWindow: 60_000 } };

const queued = z.object({ delivery_id: z.string() });

function toReply(delivery: Delivery, addresses: Map<string, string>, isPaused: boolean): DeliveryReply {
  const { event_id, type, contract_id, state, queued_at, tried_at, due_at, attempts, status, error } =
    delivery;
  return {
    delivery_id: event_id,
    type,
    contract_id,
    address: addresses.get(contract_id ?? '') ?? null,
    state,
    queued_at: queued_at.toISOString(),
    tried_at: tried_at?.toISOString() ?? null,
    next_try_at: due_at && attempts > 0 && !isPaused ? due_at.toISOString() : null,
    attempts,
    status,
    error,
  };
}

export function deliveryRoutes(api: Api, deps: Dependencies): void {
  const { db, clock } = deps;

  api.get(
    '/webhooks/deliveries',
    {
      schema: {
        tags,
        summary: `A webhook's deliveries of the last ${DAYS_KEPT} days, newest first`,
        querystring: z.object({
          webhook_id: webhookId,
          state: z.enum(DELIVERY_STATES, `state must be one of ${DELIVERY_STATES.join(', ')}`).optional(),
          ...paging(z.int()),
        }),
        response: { 200: listReply(deliveryReply) },
      },
    },
    async ({ query, caller }) => {
      const { id, paused } = await openWebhook(deps, query.webhook_id, caller.email);
      const { items, next } = await listDeliveries(db, id, query);
      const addresses = new Map<string, string>();
      for (const contractId of new Set(items.flatMap((each) => each.contract_id ?? []))) {
        const opened = await openForReader(deps, { email: caller.email, brokerageId: null }, contractId);
        if (opened) addresses.set(contractId, formatStreet(opened.contract.property));
      }
      return toList({ items: items.map((each) => toReply(each, addresses, paused !== null)), next });
    },
  );

  api.post(
    '/webhooks/test',
    {
      config,
      schema: {
        tags,
        summary: `Send a \`${TEST_TYPE}\` to a webhook, even a paused one. It is tried once`,
        body: z.object({ webhook_id: webhookId }),
        response: { 200: queued },
      },
    },
    async (request) => {
      const { id } = await openWebhook(deps, request.body.webhook_id, request.caller.email);
      const commandId = commandIdOf(request);
      return {
        delivery_id: await queueTest(db, id, clock(), commandId && derivedId('webhook-test', commandId)),
      };
    },
  );

  api.post(
    '/webhooks/resend',
    {
      config,
      schema: {
        tags,
        summary: 'Send a delivery again now, with the same `webhook-id`',
        description: 'Rights are checked again. If the webhook is paused, it waits until that is resumed.',
        body: z.object({ webhook_id: webhookId, delivery_id: deliveryId }),
        response: { 200: queued },
      },
    },
    async ({ body: { webhook_id, delivery_id }, caller }) => {
      const { id } = await openWebhook(deps, webhook_id, caller.email);
      if (!(await resend(db, id, delivery_id, clock())))
        throw new RequestRefused(refuse('not-found', 'There is no such delivery'));
      return { delivery_id };
    },
  );
}
