import { randomUUID } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { accept, refuse, refuseField } from '#domain/decision.ts';
import type { WebhookEvent } from '#domain/identity/webhook-events.ts';
import { MAX_WEBHOOKS, newWebhook, webhookTypes } from '#domain/webhooks/webhook.ts';
import { accountIdOf, derivedId } from '#event-store/streams.ts';
import type { Database } from '#projections/database.ts';
import { withTransactionLock } from '#projections/locks.ts';
import { refuseShutOut } from '#workers/api-keys/shut-out.ts';
import { RequestRefused } from '#workers/errors.ts';
import { countWaiting } from '#workers/webhooks/deliveries.ts';
import { hostOf } from '#workers/webhooks/pause-letter.ts';
import { pauseWebhook } from '#workers/webhooks/pauses.ts';
import { faultOfAddress } from '#workers/webhooks/post.ts';
import {
  addWebhook,
  chooseTypes,
  listWebhooks,
  removeWebhook,
  resumeWebhook,
  type Webhook,
  wasRemoved,
} from '#workers/webhooks/webhooks.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { commandIdOf, dispatch } from '../http/dispatch.ts';
import { listReply } from '../http/schemas.ts';
import { openWebhook, supervisedBy } from './access.ts';
import { addedWebhook, type WebhookReply, webhookId, webhookReply } from './schemas.ts';

const tags = ['Webhooks'];

const named = z.object({ webhook_id: webhookId });
const done = z.object({ webhook_id: z.string() });

const ONLY_BROKERS = refuse('forbidden', "Only a broker can add a brokerage's webhook");
const REMOVED = refuse('conflict', 'This request added a webhook, which has since been removed');
const TOO_MANY = refuse('conflict', `There can be at most ${MAX_WEBHOOKS} webhooks. Remove one first`);

function stateOf({ paused, failingSince }: Webhook): WebhookReply['state'] {
  if (paused) return 'paused';
  return failingSince ? 'failing' : 'active';
}

export function webhookRoutes(api: Api, deps: Dependencies): void {
  const { db, store, accounts, views, clock } = deps;

  const record = (request: FastifyRequest, event: WebhookEvent): Promise<unknown> =>
    dispatch(
      request,
      { repository: accounts, id: accountIdOf(request.caller.email), views },
      { decide: () => accept(event) },
    );

  api.get(
    '/webhooks',
    {
      schema: {
        tags,
        summary: "The caller's webhooks and, for a broker, their brokerage's",
        response: { 200: listReply(webhookReply) },
      },
    },
    async ({ caller }) => {
      const office = await supervisedBy(deps, caller.email);
      const Items: WebhookReply[] = [];
      for (const webhook of await listWebhooks(db, caller.email, office?.id ?? null)) {
        Items.push({
          webhook_id: webhook.id,
          url: webhook.url,
          types: webhook.types,
          brokerage: webhook.brokerageId !== null,
          owner: webhook.email,
          created_at: webhook.createdAt.toISOString(),
          state: stateOf(webhook),
          paused_because: webhook.paused,
          failing_since: webhook.failingSince?.toISOString() ?? null,
          waiting: await countWaiting(db, webhook.id),
        });
      }
      return { Items, next: null };
    },
  );

  api.post(
    '/webhooks',
    {
      schema: {
        tags,
        summary: 'Have each later change posted to an address',
        description: `Deliveries follow Standard Webhooks 1.0. The body is \`{type, timestamp, data}\`, where \`data\` is the change as \`GET /events\` gives it. A person or a brokerage can have ${MAX_WEBHOOKS}.`,
        body: newWebhook,
        response: { 201: addedWebhook },
      },
    },
    async (request, reply) => {
      const { url, types = null, brokerage } = request.body;
      const { email } = request.caller;
      const brokerageId = brokerage ? (await supervisedBy(deps, email))?.id : null;
      if (brokerageId === undefined) throw new RequestRefused(ONLY_BROKERS);
      const fault = faultOfAddress(new URL(url), deps.webhookReach);
      if (fault) throw new RequestRefused(refuseField('url', fault));

      const id = derivedId('webhook', commandIdOf(request) ?? randomUUID());
      const ifAllowed = <Result>(work: (tx: Database) => Promise<Result>): Promise<Result> =>
        withTransactionLock(db, ['webhooks', brokerageId ?? email], async (tx) => {
          await refuseShutOut(tx, request.caller);
          if (await wasRemoved(tx, id)) throw new RequestRefused(REMOVED);
          const all = await listWebhooks(tx, email, brokerageId);
          const others = all.filter((each) => each.brokerageId === brokerageId && each.id !== id);
          if (others.length >= MAX_WEBHOOKS) throw new RequestRefused(TOO_MANY);
          return work(tx);
        });

      await ifAllowed(async () => {});
      // Recorded first, so that a crash cannot leave a webhook that its maker was never told of.
      await record(request, {
        type: 'WebhookAdded',
        data: { webhookId: id, host: hostOf({ url }), brokerageId },
      });
      const webhook = { id, email, brokerageId, url, types, now: clock(), head: await store.head() };
      return reply
        .code(201)
        .send({ webhook_id: id, secret: await ifAllowed((tx) => addWebhook(tx, webhook)) });
    },
  );

  api.patch(
    '/webhooks',
    {
      schema: {
        tags,
        summary: 'Pause or resume a webhook, or change its types. Resuming sends what waited or failed',
        body: named.extend({
          paused: z.boolean('paused must be true or false').optional(),
          types: webhookTypes.optional().describe('Null for every change'),
        }),
        response: { 200: done },
      },
    },
    async ({ body: { webhook_id, paused, types }, caller }) => {
      await openWebhook(deps, webhook_id, caller.email);
      await db.transaction().execute(async (tx) => {
        await refuseShutOut(tx, caller);
        if (types !== undefined) await chooseTypes(tx, webhook_id, types);
        if (paused === true) await pauseWebhook(tx, webhook_id, 'asked');
        if (paused === false) await resumeWebhook(tx, webhook_id, caller.email, clock());
      });
      return { webhook_id };
    },
  );

  api.post(
    '/webhooks/remove',
    {
      schema: { tags, summary: 'Remove a webhook and its deliveries', body: named, response: { 200: done } },
    },
    async (request) => {
      const { webhook_id } = request.body;
      const webhook = await openWebhook(deps, webhook_id, request.caller.email);
      await record(request, {
        type: 'WebhookRemoved',
        data: { webhookId: webhook_id, host: hostOf(webhook) },
      });
      await removeWebhook(db, webhook_id);
      return { webhook_id };
    },
  );
}
