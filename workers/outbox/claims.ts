import { sql } from 'kysely';
import type { Instant } from '#domain/calendar/dates.ts';
import type { MailRoute } from '#domain/mail-route.ts';
import type { Database } from '#projections/database.ts';

type Outcome = 'sent' | 'failed' | 'dropped';

/** A leased outbox row. It is ours until the lease ends or another worker's claim raises `attempts`. */
export interface Claim {
  key: string;
  messageId: string;
  kind: string;
  to: string;
  details: unknown;
  expired: boolean;
  attempts: number;
  error: string | null;
  about: string[];
  /** Set if the mail already has an outcome, and only its `AfterDelivery` remains to run. */
  outcome: Outcome | null;
  via: MailRoute | null;
}

export interface ClaimFilter {
  kinds: string[];
  bulk: boolean;
  /** Whether to include failed mail whose retry time has come, besides mail not yet tried. */
  retries: boolean;
  limit: number;
  leaseMs: number;
}

/** Leases run on the database's clock, the only one that all workers share. */
export async function claimMail(db: Database, wanted: ClaimFilter, now: Instant): Promise<Claim[]> {
  const { rows } = await sql<Claim>`
    with due as materialized (
      select key from mail_outbox
      where not finished and kind = any(${wanted.kinds}) and bulk <= ${wanted.bulk}
        and (retry_at is null or (${wanted.retries} and retry_at <= ${now}))
        and (leased_until is null or leased_until < now())
      order by bulk, retry_at nulls first, queued_at
      limit ${wanted.limit}
      for update skip locked
    )
    update mail_outbox mail set leased_until = now() + ${wanted.leaseMs} * interval '1 millisecond', attempts = attempts + 1
    from due where mail.key = due.key
    returning mail.key, message_id as "messageId", kind, recipient as "to", details, attempts, error,
      about, outcome, via, coalesce(expires_at <= ${now}, false) as expired
  `.execute(db);
  return rows;
}

export interface Attempt {
  /** Null when the mail is to be tried again. */
  outcome: Outcome | null;
  error: string | null;
  about: string[];
  /** Where a sent mail went. It is stored, since the settings may change before its `AfterDelivery` succeeds. */
  via?: MailRoute | null;
  /** The failure was not specific to this message: no mail could have been sent. */
  serverFailed?: boolean;
}

export async function recordAttempt(
  db: Database,
  claim: Claim,
  attempt: Attempt,
  finished: boolean,
): Promise<void> {
  const wasTried = !claim.expired && attempt.outcome !== 'dropped';
  await sql`
    update mail_outbox
    set outcome = ${attempt.outcome}, error = ${attempt.error}, about = ${attempt.about}, via = ${attempt.via ?? null},
      finished = ${finished}, details = case when ${attempt.outcome === null} then details end,
      attempted_at = case when ${wasTried} then clock_timestamp() else attempted_at end,
      server_failures = server_failures + ${attempt.serverFailed ? 1 : 0}
    where key = ${claim.key} and attempts = ${claim.attempts}
  `.execute(db);
}

export async function finish(db: Database, claim: Claim): Promise<void> {
  await sql`update mail_outbox set finished = true, about = '{}' where key = ${claim.key}`.execute(db);
}

/** Releases the lease, and schedules a retry at `retryAt`, or at the mail's expiry if that is sooner. */
export async function release(db: Database, claim: Claim, retryAt: Instant): Promise<void> {
  await sql`
    update mail_outbox
    set leased_until = null, retry_at = least(${retryAt}, case when outcome is null then expires_at end)
    where key = ${claim.key} and attempts = ${claim.attempts}
  `.execute(db);
}

/** Gives back a mail that was not tried, so that the claim counts towards neither its back-off nor its last attempt. */
export async function putBack(db: Database, claim: Claim, retryAt: Instant): Promise<void> {
  await sql`
    update mail_outbox set leased_until = null, retry_at = ${retryAt}, attempts = attempts - 1
    where key = ${claim.key} and attempts = ${claim.attempts}
  `.execute(db);
}

/** Makes every mail of this kind that is waiting for a retry due now. */
export async function retryNow(db: Database, kind: string): Promise<void> {
  await sql`
    update mail_outbox set retry_at = null where not finished and kind = ${kind} and retry_at is not null
  `.execute(db);
}

export async function hasUntried(db: Database, kind: string): Promise<boolean> {
  const { rows } = await sql`
    select from mail_outbox where not finished and kind = ${kind} and retry_at is null limit 1
  `.execute(db);
  return rows.length > 0;
}
