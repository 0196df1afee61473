import { sql } from 'kysely';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Database } from '../database.ts';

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
  /** Bulk mail yields to mail that someone is waiting for. */
  bulk?: boolean;
}

/** Queues the mails whose keys are new, and counts them. `db` may be the caller's transaction. */
export async function queueMails(db: Database, mails: readonly Mail[]): Promise<number> {
  const { numAffectedRows } = await sql`
    insert into mail_outbox (key, kind, recipient, details, expires_at, bulk)
    select key, kind, "to", details, "expiresAt", coalesce(bulk, false)
    from jsonb_to_recordset(${JSON.stringify(mails)}::jsonb)
      as mail (key text, kind text, "to" text, details jsonb, "expiresAt" timestamptz, bulk boolean)
    order by key
    on conflict (key) do nothing
  `.execute(db);
  return Number(numAffectedRows);
}

/** Gives false when the key was used before. */
export async function queueMail(db: Database, mail: Mail): Promise<boolean> {
  return (await queueMails(db, [mail])) === 1;
}

/** Those of the keys that have been queued before. */
export async function usedKeys(db: Database, keys: readonly string[]): Promise<Set<string>> {
  const { rows } = await sql<{ key: string }>`select key from mail_outbox where key = any(${keys})`.execute(
    db,
  );
  return new Set(rows.map(({ key }) => key));
}
