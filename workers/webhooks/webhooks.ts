import { randomBytes } from 'node:crypto';
import { type RawBuilder, sql } from 'kysely';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Reader } from '#domain/history/reader.ts';
import type { PauseReason } from '#domain/webhooks/webhook.ts';
import type { Position } from '#event-store/event-store.ts';
import type { Database } from '#projections/database.ts';

/** The reader is its owner, who added or last resumed it. It is sent what they may read at that moment. */
export interface Webhook extends Reader {
  id: string;
  url: string;
  secret: string;
  /** Null for all. */
  types: string[] | null;
  createdAt: Date;
  paused: PauseReason | null;
  /** The first failure since a delivery last succeeded. */
  failingSince: Date | null;
}

export const WEBHOOK_COLUMNS = sql`id, email, brokerage_id as "brokerageId", url, secret, types,
  created_at as "createdAt", paused, failing_since as "failingSince"`;

async function selectWebhooks(db: Database, condition: RawBuilder<unknown>): Promise<Webhook[]> {
  const query = sql<Webhook>`select ${WEBHOOK_COLUMNS} from webhooks where ${condition} order by created_at, id`;
  return (await query.execute(db)).rows;
}

export const findWebhook = async (db: Database, id: string): Promise<Webhook | undefined> =>
  (await selectWebhooks(db, sql`id = ${id}`))[0];

/** A person's own webhooks, and those of the brokerage that they are a broker of. */
export const listWebhooks = (db: Database, email: string, brokerageId: string | null): Promise<Webhook[]> =>
  selectWebhooks(db, sql`(email = ${email} and brokerage_id is null) or brokerage_id = ${brokerageId}`);

interface NewWebhook extends Pick<Webhook, 'id' | 'email' | 'brokerageId' | 'url' | 'types'> {
  now: Instant;
  /** The log's end. Only later changes are sent. */
  head: Position;
}

/** Gives the secret. Repeating it changes nothing, and gives the same one. */
export async function addWebhook(db: Database, webhook: NewWebhook): Promise<string> {
  const { id, email, brokerageId, url, types, now, head } = webhook;
  const fresh = `whsec_${randomBytes(32).toString('base64')}`;
  const { rows } = await sql<{ secret: string }>`
    insert into webhooks (id, email, brokerage_id, url, secret, types, created_at, after_position)
    values (${id}, ${email}, ${brokerageId}, ${url}, ${fresh}, ${types}, ${now}, ${head})
    on conflict (id) do update set secret = webhooks.secret returning secret`.execute(db);
  return rows[0]?.secret ?? fresh;
}

/** Its id is kept, so that repeating the request that added it cannot bring it back unannounced. */
export async function removeWebhook(db: Database, id: string): Promise<void> {
  await sql`with removed as (delete from webhooks where id = ${id} returning id)
    insert into removed_webhooks select id from removed`.execute(db);
}

export async function wasRemoved(db: Database, id: string): Promise<boolean> {
  return (await sql`select from removed_webhooks where id = ${id}`.execute(db)).rows.length > 0;
}

export async function chooseTypes(db: Database, id: string, types: Webhook['types']): Promise<void> {
  await sql`update webhooks set types = ${types} where id = ${id}`.execute(db);
}

/** What waited or failed gets a new day of tries. */
export async function resumeWebhook(db: Database, id: string, owner: string, now: Instant): Promise<void> {
  await sql`
    with resumed as (
      update webhooks set paused = null, failing_since = null, email = ${owner}
      where id = ${id} and paused is not null returning id
    )
    update webhook_deliveries set state = 'waiting', due_at = ${now}, first_tried_at = null, attempts = 0
    where webhook_id in (select id from resumed) and contract_id is not null and state in ('waiting', 'failed')
  `.execute(db);
}
