import { billingSwitchAggregate, switchOn } from '#domain/billing/switch-on.ts';
import type { Instant } from '#domain/calendar/dates.ts';
import type { PlanId } from '#domain/identity/account-billing.ts';
import { LOG_START } from '#event-store/event-store.ts';
import { createRepository } from '#event-store/repository.ts';
import type { Job } from '#projections/runner/job.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import { unlessRefused } from '../errors.ts';
import { DAY_MS } from '../limits/limits.ts';
import type { Payments } from './payments.ts';
import type { WithSubscriber } from './subscriber.ts';
import { subscribers } from './subscriber.ts';

/** Exists only while billing is switched on. */
export interface BillingService {
  payments: Payments;
  withSubscriber: WithSubscriber;
  since(): Promise<Instant>;
  publishableKey: string;
  priceIds: Record<PlanId, string>;
}

/** When billing was first switched on. The first call ever records the current time in the log. */
function billingSince({ store, clock }: WorkerDependencies): () => Promise<Instant> {
  const switches = createRepository(store, billingSwitchAggregate, clock);
  let since: Instant | null = null;
  return async () => {
    since ??= unlessRefused(
      await switches.execute('server', { actor: { kind: 'operator' }, decide: switchOn }),
    ).state;
    return since ?? clock();
  };
}

export function createBillingService(
  deps: WorkerDependencies,
  payments: Payments,
  { publishableKey, priceIds }: Pick<BillingService, 'publishableKey' | 'priceIds'>,
): BillingService {
  const withSubscriber = subscribers(deps.accounts, payments);
  return { payments, withSubscriber, since: billingSince(deps), publishableKey, priceIds };
}

/**
 * Records when billing began, so that existing users' trials start even if nobody logs in that day. An empty
 * log has no such users, and is left empty so that a backup can still be restored into it.
 */
export function noteStartJob({ store }: WorkerDependencies, { since }: BillingService): Job {
  return {
    name: 'note-billing-start',
    everyMs: DAY_MS,
    async run(): Promise<void> {
      if ((await store.head()) !== LOG_START) await since();
    },
  };
}
