import { sql } from 'kysely';
import { Webhook as Signer } from 'standardwebhooks';
import type { Instant } from '#domain/calendar/dates.ts';
import { hasLastedADay, nextTry } from '#domain/webhooks/retries.ts';
import type { DeliveryState } from '#domain/webhooks/webhook.ts';
import type { Database } from '#projections/database.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import { feedEntriesOf } from '../history/feed-entries.ts';
import type { Delivery } from './deliveries.ts';
import { pauseWebhook } from './pauses.ts';
import { type Answer, post, type Reach } from './post.ts';
import type { Webhook } from './webhooks.ts';

export interface SenderDependencies extends WorkerDependencies {
  webhookReach: Reach;
}

interface Payload {
  type: string;
  timestamp: Instant;
  data: object;
}

const GONE = 410;
const WITHHELD = "The webhook's owner could no longer read the contract, as after a release or a removal.";

async function payloadOf(
  deps: WorkerDependencies,
  webhook: Webhook,
  { type, contract_id, event_id, queued_at }: Delivery,
): Promise<Payload | undefined> {
  if (!contract_id) return { type, timestamp: queued_at.toISOString(), data: { webhook_id: webhook.id } };
  const entry = (await feedEntriesOf(deps, webhook, contract_id)).get(event_id);
  return entry && { type, timestamp: entry.recorded_at, data: entry };
}

/** The receiver holds the time against its own clock, so this is the system's clock and not the injected one. */
function signed(secret: string, id: string, body: string): Record<string, string> {
  const now = new Date();
  return {
    'content-type': 'application/json',
    'user-agent': 'Closing-Countdown-Webhooks',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': new Signer(secret).sign(id, now, body),
  };
}

async function recordAnswer(
  tx: Database,
  delivery: Delivery,
  { status, error }: Answer,
  now: Instant,
): Promise<void> {
  const firstTriedAt = delivery.first_tried_at?.toISOString() ?? now;
  const attempts = delivery.attempts + 1;
  const dueAt = error && delivery.contract_id ? nextTry(attempts, firstTriedAt, now) : null;
  const failure: DeliveryState = dueAt ? 'waiting' : 'failed';
  await sql`update webhook_deliveries set state = ${error ? failure : 'delivered'}, due_at = ${dueAt},
    first_tried_at = ${firstTriedAt}, tried_at = ${now}, attempts = ${attempts}, status = ${status}, error = ${error}
    where id = ${delivery.id}`.execute(tx);
}

async function recordHealth(
  tx: Database,
  webhook: Webhook,
  { status, error }: Answer,
  now: Instant,
): Promise<void> {
  const since = error ? (webhook.failingSince?.toISOString() ?? now) : null;
  if (since || webhook.failingSince)
    await sql`update webhooks set failing_since = ${since} where id = ${webhook.id}`.execute(tx);
  if (status === GONE) await pauseWebhook(tx, webhook.id, 'gone');
  else if (since && hasLastedADay(since, now)) await pauseWebhook(tx, webhook.id, 'failing');
}

/** Tries one delivery, and records how it went. After a crash it is sent again, with the same id. */
export async function deliver(
  deps: SenderDependencies,
  { webhook, delivery }: { webhook: Webhook; delivery: Delivery },
  stopping: AbortSignal,
): Promise<void> {
  const { db, clock, webhookReach } = deps;
  const payload = await payloadOf(deps, webhook, delivery);
  if (!payload) {
    await sql`update webhook_deliveries set state = 'withheld', due_at = null, error = ${WITHHELD}
      where id = ${delivery.id}`.execute(db);
    return;
  }
  const body = JSON.stringify(payload);
  const headers = signed(webhook.secret, delivery.event_id, body);
  const answer = await post(new URL(webhook.url), { headers, body }, webhookReach, stopping);
  // Our own shutdown is no fault of the receiver's.
  if (answer.error && stopping.aborted) return;
  await db.transaction().execute(async (tx) => {
    if (delivery.contract_id) await recordHealth(tx, webhook, answer, clock());
    await recordAnswer(tx, delivery, answer, clock());
  });
}
