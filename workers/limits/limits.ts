import { createHash } from 'node:crypto';
import { type Kysely, sql } from 'kysely';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Clock } from '#event-store/clock.ts';
import type { Migration } from '#event-store/postgres/migration.ts';
import type { Database } from '#projections/database.ts';
import type { Job } from '#projections/runner/job.ts';
import { PublicError } from '../errors.ts';

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** At most `max` uses in a fixed window that starts at the first use. */
export interface Limit {
  /** What is counted and for whom, such as `['invitations', email]`. */
  key: readonly string[];
  max: number;
  windowMs: number;
}

export class LimitReached extends PublicError {
  override readonly retryAfterSeconds: number;

  constructor(waitMs: number) {
    super(429, `Too many attempts. Please try again in ${describeWait(waitMs)}.`);
    this.retryAfterSeconds = Math.ceil(waitMs / 1000);
  }
}

function describeWait(waitMs: number): string {
  const minutes = Math.ceil(waitMs / MINUTE_MS);
  if (waitMs > 2 * DAY_MS) return `${Math.ceil(waitMs / DAY_MS)} days`;
  if (minutes > 90) return `${Math.ceil(minutes / 60)} hours`;
  return minutes > 1 ? `${minutes} minutes` : 'a minute';
}

export const limitsMigrations: Migration[] = [
  {
    name: 'limits-001-counters',
    sql: 'create table limit_counters (id text primary key, used integer not null, ends_at timestamptz not null)',
  },
];

interface Counter {
  id: string;
  used: number;
  ends_at: Date;
}

const tables = (db: Database): Kysely<{ limit_counters: Counter }> =>
  db.withTables<{ limit_counters: Counter }>();

// Hashed, because a key can contain request text of any length and with any characters.
const idOf = (limit: Limit): string =>
  createHash('sha256').update(JSON.stringify(limit.key)).digest('base64url');

function refuseExcess(limits: readonly Limit[], counters: readonly Counter[], now: Instant): void {
  const ends = limits.flatMap((limit) => {
    const counter = counters.find(({ id }) => id === idOf(limit));
    return counter && counter.used > limit.max ? [counter.ends_at.getTime()] : [];
  });
  if (ends.length > 0) throw new LimitReached(Math.max(...ends) - Date.parse(now));
}

/**
 * Counts one use against every limit, or throws `LimitReached` and counts none, so that a refused caller
 * cannot use up a shared limit. If `db` is a transaction, the caller must let the error roll it back.
 */
export async function consume(db: Database, limits: readonly Limit[], now: Instant): Promise<void> {
  if (!db.isTransaction) return db.transaction().execute((tx) => consume(tx, limits, now));
  const rows = limits
    .map((limit) => ({ id: idOf(limit), used: 1, ends_at: new Date(Date.parse(now) + limit.windowMs) }))
    // Lock rows in a consistent order to avoid deadlocks.
    .sort((a, b) => (a.id < b.id ? -1 : 1));
  const open = sql`limit_counters.ends_at > ${now}`;
  const counters = await tables(db)
    .insertInto('limit_counters')
    .values(rows)
    .onConflict((conflict) =>
      conflict.column('id').doUpdateSet({
        used: sql`case when ${open} then limit_counters.used + 1 else 1 end`,
        ends_at: sql`case when ${open} then limit_counters.ends_at else excluded.ends_at end`,
      }),
    )
    .returningAll()
    .execute();
  refuseExcess(limits, counters, now);
}

/** Throws `LimitReached` where `consume` would, and counts nothing. */
export async function checkLimits(db: Database, limits: readonly Limit[], now: Instant): Promise<void> {
  const counters = await tables(db)
    .selectFrom('limit_counters')
    .select(['id', 'ends_at', sql<number>`used + 1`.as('used')])
    .where('id', 'in', limits.map(idOf))
    .where('ends_at', '>', new Date(now))
    .execute();
  refuseExcess(limits, counters, now);
}

/** Whether one more use is allowed. */
export async function hasRoom(db: Database, limits: readonly Limit[], now: Instant): Promise<boolean> {
  try {
    await checkLimits(db, limits, now);
    return true;
  } catch (error) {
    if (error instanceof LimitReached) return false;
    throw error;
  }
}

/** For a transaction that must commit, such as the projector's, where `consume` alone could not undo a refused count. */
export async function consumeIfAllowed(
  db: Database,
  limits: readonly Limit[],
  now: Instant,
): Promise<boolean> {
  if (!(await hasRoom(db, limits, now))) return false;
  await consume(db, limits, now);
  return true;
}

export async function resetLimit(db: Database, limit: Limit): Promise<void> {
  await tables(db).deleteFrom('limit_counters').where('id', '=', idOf(limit)).execute();
}

export function limitsCleanUp({ db, clock }: { db: Database; clock: Clock }): Job {
  return {
    name: 'limits-clean-up',
    everyMs: HOUR_MS,
    async run(): Promise<void> {
      // Waiting for a row that a request holds could deadlock with it.
      await sql`delete from limit_counters where id in
        (select id from limit_counters where ends_at <= ${clock()} for update skip locked)`.execute(db);
    },
  };
}
