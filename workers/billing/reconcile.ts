import { accountIdOf } from '#event-store/streams.ts';
import { emailsOfCustomers } from '#projections/billing/customers-view.ts';
import type { Job } from '#projections/runner/job.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import { DAY_MS } from '../limits/limits.ts';
import type { BillingService } from './service.ts';

/** Daily, catches up on changes whose webhook was lost. One account's failure does not stop the rest. */
export function reconcileJob({ db, logger }: WorkerDependencies, { withSubscriber }: BillingService): Job {
  return {
    name: 'reconcile-subscriptions',
    everyMs: DAY_MS,
    async run(stopping): Promise<void> {
      for (const email of await emailsOfCustomers(db)) {
        if (stopping.aborted) return;
        await withSubscriber(email, { kind: 'system' }, (subscriber) => subscriber.refresh()).catch(
          (err: unknown) =>
            logger.error({ err, account: accountIdOf(email) }, 'could not reconcile subscriptions'),
        );
      }
    },
  };
}
