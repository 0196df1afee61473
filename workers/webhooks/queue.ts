import { sql } from 'kysely';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Database } from '#projections/database.ts';
import { changesBetween, positionAfter } from '#projections/history/changes-after.ts';

const CHANGES_AT_ONCE = 1000;

/**
 * Queues the next changes for the webhooks that want them, and moves the checkpoint in the same statement. It
 * follows a view, and is no reaction, so that a save never waits for it.
 */
export async function queueChanges(db: Database, now: Instant): Promise<void> {
  await sql`
    with start as (
      select greatest(position, (select min(after_position) from webhooks)) as position
      from webhook_checkpoint where exists (select from webhooks)
    ), stretch as materialized (
      select start.position as after, ${positionAfter(sql`start.position`, CHANGES_AT_ONCE)} as up_to from start
    ), queued as (
      insert into webhook_deliveries (webhook_id, event_id, contract_id, type, queued_at, due_at)
      select w.id, c.event_id, c.contract_id,
        case when c.sale_type = any(w.types) then c.sale_type else c.type end, ${now}, ${now}
      from ${changesBetween(sql`(select after from stretch)`, sql`(select up_to from stretch)`)} c
      join webhooks w on (w.brokerage_id is null and w.email = c.email) or w.brokerage_id = c.brokerage_id
      where c.position > w.after_position and (w.types is null or w.types && array[c.type, c.sale_type])
      order by c.position, w.id for key share of w
      on conflict do nothing
    )
    update webhook_checkpoint set position = up_to from stretch where up_to > position`.execute(db);
}
