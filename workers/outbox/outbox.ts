import { sql } from 'kysely';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Database } from '#projections/database.ts';

export interface Mail {
  /** Unique for ever: a second mail with the same key is never queued, whatever became of the first. */
  key: string;
  /** Chooses the composer. */
  kind: string;
  to: string;
  /** JSON for the composer. It may hold a code, so it is wiped once the mail is sent or given up. */
  details: unknown;
  /** Unsent mail is given up at this instant. */
  expiresAt?: Instant;
  /** Bulk mail is sent after mail that someone is waiting for. */
  bulk?: boolean;
}

/** `mail_keys` keeps each key after its outbox row is deleted. It is hashed, as most keys hold an address. */
const hashOfKey = sql`sha256(convert_to(key, 'UTF8'))`;

/** Queues the mails whose keys are new, and counts them. `db` may be the caller's transaction. */
export async function queueMails(db: Database, mails: readonly Mail[]): Promise<number> {
  const { numAffectedRows } = await sql`
    with mail as (
      select *, ${hashOfKey} as digest from jsonb_to_recordset(${JSON.stringify(mails)}::jsonb)
        as given (key text, kind text, "to" text, details jsonb, "expiresAt" timestamptz, bulk boolean)
    ), unused as (
      insert into mail_keys select digest from mail order by digest on conflict do nothing returning digest
    )
    insert into mail_outbox (key, kind, recipient, details, expires_at, bulk)
    select key, kind, "to", details, "expiresAt", coalesce(bulk, false) from mail join unused using (digest)
    order by key
    on conflict (key) do nothing
  `.execute(db);
  return Number(numAffectedRows);
}

/** Returns false if the key was used before. */
export async function queueMail(db: Database, mail: Mail): Promise<boolean> {
  return (await queueMails(db, [mail])) === 1;
}

/** Returns the keys that have been queued before. */
export async function usedKeys(db: Database, keys: readonly string[]): Promise<Set<string>> {
  const { rows } = await sql<{ key: string }>`
    select key from unnest(${keys}::text[]) as key where exists (select from mail_keys where digest = ${hashOfKey})
  `.execute(db);
  return new Set(rows.map(({ key }) => key));
}

/** Keeps the record of a mail that will not be tried, so that its sender can be told why. */
export async function recordUnsent(db: Database, { key, kind, to }: Mail, reason: string): Promise<void> {
  await sql`
    insert into mail_outbox (key, kind, recipient, bulk, outcome, error, finished)
    values (${key}, ${kind}, ${to}, false, 'failed', ${reason}, true) on conflict (key) do nothing
  `.execute(db);
}
