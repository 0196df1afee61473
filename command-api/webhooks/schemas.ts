import { z } from 'zod';
import { DELIVERY_STATES, PAUSE_REASONS } from '#domain/webhooks/webhook.ts';
import { instantReply } from '../http/schemas.ts';

export const webhookId = z.guid('webhook_id must be the id of a webhook').toLowerCase();
export const deliveryId = z.guid('delivery_id must be the id of a delivery');

export const webhookReply = z
  .object({
    webhook_id: z.string(),
    url: z.string(),
    types: z.array(z.string()).nullable().describe('Null for every change'),
    brokerage: z.boolean(),
    owner: z.string().describe('Who added it, or last resumed it. It is sent what they may read'),
    created_at: instantReply,
    state: z.enum(['active', 'failing', 'paused']),
    paused_because: z.enum(PAUSE_REASONS).nullable(),
    failing_since: instantReply.nullable(),
    waiting: z.int().describe('How many deliveries it has yet to take'),
  })
  .meta({ id: 'Webhook' });

export const addedWebhook = z.object({
  webhook_id: z.string(),
  secret: z.string().describe('For the `standardwebhooks` library. It is shown only here'),
});

export const deliveryReply = z
  .object({
    delivery_id: z.string().describe("The `webhook-id` header, which is the change's `id`"),
    type: z.string(),
    contract_id: z.string().nullable().describe('Null for a test'),
    address: z.string().nullable().describe('Null if the caller can no longer read the contract'),
    state: z.enum(DELIVERY_STATES),
    queued_at: instantReply,
    tried_at: instantReply.nullable(),
    next_try_at: instantReply.nullable(),
    attempts: z.int(),
    status: z.int().nullable().describe("The receiver's last HTTP status"),
    error: z.string().nullable(),
  })
  .meta({ id: 'WebhookDelivery' });

export type WebhookReply = z.infer<typeof webhookReply>;
export type AddedWebhook = z.infer<typeof addedWebhook>;
export type DeliveryReply = z.infer<typeof deliveryReply>;
