import { sql } from 'kysely';
import type { Database } from '#projections/database.ts';

const FAILURES_TO_WARN = 3;
const FAILURES_LISTED = 100;

/**
 * Whether the latest attempts all failed. A server that cannot be reached counts each time, but a refused
 * address only once, so that one typing mistake or full mailbox raises no alarm.
 */
export async function isMailFailing(db: Database): Promise<boolean> {
  const { rows } = await sql<{ to: string; outcome: string | null; serverFailures: number }>`
    select recipient as "to", outcome, server_failures as "serverFailures" from mail_outbox
    where attempted_at is not null order by attempted_at desc limit 50
  `.execute(db);
  const failuresByAddress = new Map<string, number>();
  for (const { to, outcome, serverFailures } of rows) {
    if (outcome === 'sent') break;
    failuresByAddress.set(to, Math.max(1, serverFailures + (failuresByAddress.get(to) ?? 0)));
  }
  return [...failuresByAddress.values()].reduce((sum, count) => sum + count, 0) >= FAILURES_TO_WARN;
}

export interface DeliveryReport {
  sent: number;
  failed: number;
  /** The first hundred. */
  failures: { to: string; error: string; willRetry: boolean }[];
}

/** Starts watching a kind of mail. The returned function reports every process's attempts since then. */
export async function watchDeliveries(db: Database, kind: string): Promise<() => Promise<DeliveryReport>> {
  const start = await sql<{ at: string }>`select clock_timestamp()::text as at`.execute(db);
  const attempted = sql`mail_outbox where kind = ${kind} and attempted_at >= ${start.rows[0]?.at}`;
  return async () => {
    const counts = await sql<{ sent: number; failed: number }>`
      select count(*) filter (where outcome = 'sent')::int as sent, count(error)::int as failed from ${attempted}
    `.execute(db);
    const failures = await sql<DeliveryReport['failures'][number]>`
      select recipient as "to", error, outcome is null as "willRetry" from ${attempted} and error is not null
      order by recipient limit ${FAILURES_LISTED}
    `.execute(db);
    return { sent: 0, failed: 0, ...counts.rows[0], failures: failures.rows };
  };
}

export interface UnsentMail {
  email: string;
  retrying: boolean;
  /** Null if the mail server was at fault. Its error text is only for the operator. */
  reason: string | null;
}

/** Among mails with this key prefix, the recipients whose latest mail failed. */
export async function unsentMails(db: Database, keyPrefix: string): Promise<UnsentMail[]> {
  const { rows } = await sql<UnsentMail>`
    select recipient as email, outcome is null as retrying, case when server_failures = 0 then error end as reason
    from (
      select distinct on (recipient) * from mail_outbox where starts_with(key, ${keyPrefix})
      order by recipient, queued_at desc
    ) latest
    where error is not null and coalesce(outcome, 'failed') = 'failed'
  `.execute(db);
  return rows;
}

export interface MailState {
  finished: boolean;
  /** Of the last attempt, or the reason why there will be none. */
  error: string | null;
}

/** By key. A mail that was never queued, or was cleaned up, is absent. */
export async function mailStates(db: Database, keys: readonly string[]): Promise<Map<string, MailState>> {
  const { rows } = await sql<MailState & { key: string }>`
    select key, finished, error from mail_outbox where key = any(${keys})`.execute(db);
  return new Map(rows.map(({ key, ...state }) => [key, state]));
}
