import { type RawBuilder, sql } from 'kysely';
import { z } from 'zod';
import type { PauseReason } from '#domain/webhooks/webhook.ts';
import { parseStream } from '#event-store/streams.ts';
import type { Database } from '#projections/database.ts';
import type { EventHandler } from '../dependencies.ts';
import { queuePauseMail } from './pause-letter.ts';
import { WEBHOOK_COLUMNS, type Webhook } from './webhooks.ts';

/** Changes go on being queued for them. Whoever manages each is mailed, unless the pause was asked for. */
export async function pauseWebhooks(
  db: Database,
  which: RawBuilder<unknown>,
  reason: PauseReason,
): Promise<void> {
  const { rows } = await sql<Webhook>`
    update webhooks set paused = ${reason} where paused is null and ${which} returning ${WEBHOOK_COLUMNS}`.execute(
    db,
  );
  if (reason !== 'asked') for (const webhook of rows) await queuePauseMail(db, webhook);
}

export const pauseWebhook = (db: Database, id: string, reason: PauseReason): Promise<void> =>
  pauseWebhooks(db, sql`id = ${id}`, reason);

/** For when someone shuts others out of their account, since a thief may have added any of them. */
export const pauseWebhooksOf = (tx: Database, email: string): Promise<void> =>
  pauseWebhooks(tx, sql`email = ${email}`, 'signed-out');

const memberChange = z.object({ email: z.string(), role: z.string().optional() });

/** Its changes wait for another broker to take it over. */
export const pauseForFormerBrokers: EventHandler[] = ['MemberLeft', 'MemberRoleChanged'].map((type) => ({
  type,
  async react({ stream, data }, tx): Promise<void> {
    const { email, role } = memberChange.parse(data);
    if (role !== 'broker')
      await pauseWebhooks(
        tx,
        sql`email = ${email} and brokerage_id = ${parseStream(stream).id}`,
        'broker-left',
      );
  },
}));
