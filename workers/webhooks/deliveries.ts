import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import type { Instant } from '#domain/calendar/dates.ts';
import { DAYS_KEPT, type DeliveryState, TEST_TYPE } from '#domain/webhooks/webhook.ts';
import type { Database } from '#projections/database.ts';
import { type Page, type PageRequest, pageOf } from '#projections/page.ts';
import type { Job } from '#projections/runner/job.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import { DAY_MS, HOUR_MS } from '../limits/limits.ts';

/** One change for one webhook. It holds no content, which is read with the rights of the moment of sending. */
export interface Delivery {
  /** A `bigint`, which reads as text. */
  id: string;
  event_id: string;
  /** Null for a test. */
  contract_id: string | null;
  type: string;
  state: DeliveryState;
  queued_at: Date;
  due_at: Date | null;
  first_tried_at: Date | null;
  tried_at: Date | null;
  attempts: number;
  /** The receiver's last HTTP status. */
  status: number | null;
  error: string | null;
}

/** Newest first. */
export async function listDeliveries(
  db: Database,
  webhookId: string,
  { limit, cursor, state }: PageRequest<number> & { state?: DeliveryState | undefined },
): Promise<Page<Delivery, number>> {
  const { rows } = await sql<Delivery>`
    select * from webhook_deliveries where webhook_id = ${webhookId}
      ${cursor === undefined ? sql`` : sql`and id < ${cursor}`} ${state ? sql`and state = ${state}` : sql``}
    order by id desc limit ${limit + 1}`.execute(db);
  return pageOf(rows, limit, ({ id }) => Number(id));
}

export async function countWaiting(db: Database, webhookId: string): Promise<number> {
  const { rows } = await sql<{ count: number }>`
    select count(*)::int from webhook_deliveries where webhook_id = ${webhookId} and state = 'waiting'`.execute(
    db,
  );
  return rows[0]?.count ?? 0;
}

/** It goes ahead of all that waits. Gives the delivery's event id. */
export async function queueTest(
  db: Database,
  webhookId: string,
  now: Instant,
  eventId: string = randomUUID(),
): Promise<string> {
  await sql`insert into webhook_deliveries (webhook_id, event_id, type, queued_at, due_at)
    select id, ${eventId}, ${TEST_TYPE}, ${now}, created_at from webhooks where id = ${webhookId}
    on conflict do nothing`.execute(db);
  return eventId;
}

/** Returns false if there is no such delivery. */
export async function resend(
  db: Database,
  webhookId: string,
  eventId: string,
  now: Instant,
): Promise<boolean> {
  const { numAffectedRows } = await sql`
    update webhook_deliveries set state = 'waiting', due_at = ${now}, first_tried_at = null, attempts = 0
    where webhook_id = ${webhookId} and event_id = ${eventId}`.execute(db);
  return Boolean(numAffectedRows);
}

export function deliveriesCleanUp({ db, clock }: WorkerDependencies): Job {
  return {
    name: 'webhooks-clean-up',
    everyMs: 6 * HOUR_MS,
    async run(): Promise<void> {
      const before = new Date(Date.parse(clock()) - DAYS_KEPT * DAY_MS);
      // One that a running webhook still tries is kept.
      await sql`delete from webhook_deliveries d where queued_at < ${before} and (state <> 'waiting'
        or exists (select from webhooks where id = d.webhook_id and paused is not null))`.execute(db);
    },
  };
}
