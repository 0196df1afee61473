import { sql } from 'kysely';
import type { Position } from '#event-store/event-store.ts';
import type { Database } from '#projections/database.ts';
import { pauseWebhooks } from './pauses.ts';

/**
 * A restored log has new positions, and what was waiting may have been sent since the backup. Unless the server
 * was only moved, a webhook may also have been removed since, so each waits for its owner's word.
 */
export async function settleRestoredWebhooks(tx: Database, head: Position, moving: boolean): Promise<void> {
  await sql`update webhook_checkpoint set position = ${head}`.execute(tx);
  await sql`update webhooks set after_position = ${head}, lease = null, leased_until = null`.execute(tx);
  await sql`update webhook_deliveries set state = 'withheld', due_at = null,
    error = 'The server was restored from a backup.' where state in ('waiting', 'failed')`.execute(tx);
  if (!moving) await pauseWebhooks(tx, sql`true`, 'restored');
}
