import { sql } from 'kysely';
import type { Job } from '#projections/runner/job.ts';
import type { MailerDependencies } from './delivery.ts';

/** Longer than an escrow lasts, so that a question about a deal's mail can still be answered. */
const DAYS_KEPT = 90;

const HOUR_MS = 3_600_000;
const ROWS_AT_ONCE = 5000;

/** Deletes old finished mail. Its keys are kept, so none of it can be queued again. */
export function mailCleanUp({ db, transport }: Pick<MailerDependencies, 'db' | 'transport'>): Job {
  return {
    name: 'mail-clean-up',
    everyMs: 6 * HOUR_MS,
    async run(stopping): Promise<void> {
      // Rows and files are stamped by the system clock, not the injected one.
      const before = new Date(Date.now() - DAYS_KEPT * 24 * HOUR_MS);
      for (let deleted = ROWS_AT_ONCE; deleted === ROWS_AT_ONCE && !stopping.aborted; ) {
        const { numAffectedRows } = await sql`
          delete from mail_outbox where key in (
            select key from mail_outbox where finished and queued_at < ${before}
            limit ${ROWS_AT_ONCE} for update skip locked
          )`.execute(db);
        deleted = Number(numAffectedRows);
      }
      await transport.discard?.(before, stopping);
    },
  };
}
