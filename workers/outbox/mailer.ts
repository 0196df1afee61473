import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from '#projections/runner/job.ts';
import { type ClaimFilter, claimMail, hasUntried, retryNow } from './claims.ts';
import { mailCleanUp } from './clean-up.ts';
import { deliver, leaseMsFor, type MailerDependencies } from './delivery.ts';
import { type DeliveryReport, watchDeliveries } from './status.ts';

const POLL_MS = 200;
/** The size of the SMTP pool. Bulk mail always leaves one connection free. */
const AT_ONCE = 5;

export interface Mailer {
  job: Job;
  cleanUp: Job;
  /**
   * Runs `queue`, then tries each unsent mail of this kind once, ignoring back-off, and reports the results.
   * It also waits for, and counts, mail that another process claimed first.
   */
  deliverDue(kind: string, queue?: () => Promise<unknown>): Promise<DeliveryReport>;
}

export function createMailer(deps: MailerDependencies): Mailer {
  const { db, clock } = deps;
  const leaseMs = leaseMsFor(deps.sendTimeoutMs);

  async function drain(
    wanted: Pick<ClaimFilter, 'kinds' | 'retries'>,
    stopping?: AbortSignal,
  ): Promise<void> {
    const underWay = new Set<Promise<void>>();
    const errors: unknown[] = [];
    try {
      while (!stopping?.aborted && errors.length === 0) {
        const bulk = underWay.size < AT_ONCE - 1;
        const limit = AT_ONCE - underWay.size - (bulk ? 1 : 0);
        const claims = limit > 0 ? await claimMail(db, { ...wanted, bulk, limit, leaseMs }, clock()) : [];
        for (const claim of claims) {
          const delivery: Promise<void> = deliver(deps, claim)
            .catch((error: unknown) => void errors.push(error))
            .finally(() => underWay.delete(delivery));
          underWay.add(delivery);
        }
        if (underWay.size > 0) await Promise.race([...underWay, sleep(POLL_MS)]);
        else if (bulk) break;
      }
    } finally {
      await Promise.all(underWay);
    }
    if (errors.length > 0) throw errors[0];
  }

  return {
    job: {
      name: 'mailer',
      everyMs: POLL_MS,
      run: (stopping) => drain({ kinds: Object.keys(deps.composers), retries: true }, stopping),
    },

    cleanUp: mailCleanUp(deps),

    async deliverDue(kind, queue): Promise<DeliveryReport> {
      const report = await watchDeliveries(db, kind);
      await retryNow(db, kind);
      await queue?.();
      for (;;) {
        await drain({ kinds: [kind], retries: false });
        if (!(await hasUntried(db, kind))) return report();
        await sleep(POLL_MS);
      }
    },
  };
}
