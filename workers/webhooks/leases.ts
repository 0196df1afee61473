// A worker leases a whole webhook, and sends its deliveries one at a time. A slow receiver therefore takes one
// connection, however much waits for it. Leases run on the database's clock, the only one that all workers share.
import { type RawBuilder, sql } from 'kysely';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Database } from '#projections/database.ts';
import type { Delivery } from './deliveries.ts';
import { ANSWER_WITHIN_MS } from './post.ts';
import { WEBHOOK_COLUMNS, type Webhook } from './webhooks.ts';

export interface Lease {
  webhookId: string;
  token: string;
}

const LEASE_END = sql`now() + ${ANSWER_WITHIN_MS + 10_000} * interval '1 millisecond'`;

/** The due deliveries of the webhook `w`. A paused one can still be tested. */
const due = (now: Instant): RawBuilder<unknown> => sql`from webhook_deliveries d
  where d.webhook_id = w.id and d.state = 'waiting' and d.due_at <= ${now} and (w.paused is null or d.contract_id is null)`;

/** Those that have waited longest for a turn come first. */
export async function leaseWebhooks(db: Database, limit: number, now: Instant): Promise<Lease[]> {
  const { rows } = await sql<Lease>`
    with free as materialized (
      select id from webhooks w where (leased_until is null or leased_until <= now()) and exists (select ${due(now)})
      order by leased_until nulls first limit ${limit} for no key update skip locked
    )
    update webhooks set lease = gen_random_uuid(), leased_until = ${LEASE_END} where id in (select id from free)
    returning id as "webhookId", lease as token`.execute(db);
  return rows;
}

/** Renews the lease. Undefined if nothing is due, or the webhook was removed or taken over. */
export async function nextDelivery(
  db: Database,
  { webhookId, token }: Lease,
  now: Instant,
): Promise<{ webhook: Webhook; delivery: Delivery } | undefined> {
  const { rows: webhooks } = await sql<Webhook>`update webhooks set leased_until = ${LEASE_END}
    where id = ${webhookId} and lease = ${token} returning ${WEBHOOK_COLUMNS}`.execute(db);
  const { rows: deliveries } = await sql<Delivery>`
    select d.* from webhooks w, lateral (select * ${due(now)} order by d.due_at, d.id limit 1) d
    where w.id = ${webhookId}`.execute(db);
  const [[webhook], [delivery]] = [webhooks, deliveries];
  return webhook && delivery && { webhook, delivery };
}

export async function endLease(db: Database, { webhookId, token }: Lease): Promise<void> {
  await sql`update webhooks set lease = null, leased_until = now() where id = ${webhookId} and lease = ${token}`.execute(
    db,
  );
}
