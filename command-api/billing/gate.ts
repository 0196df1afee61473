import { type Access, accessOf, NOT_SUBSCRIBED } from '#domain/billing/access.ts';
import { billingSwitchAggregate, switchOn } from '#domain/billing/switch-on.ts';
import type { Instant } from '#domain/calendar/dates.ts';
import { NO_BILLING } from '#domain/identity/account-billing.ts';
import { LOG_START } from '#event-store/event-store.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { createRepository } from '#event-store/repository.ts';
import type { Job } from '#projections/runner/job.ts';
import { DAY_MS } from '#workers/limits/limits.ts';
import type { Gate } from '../contracts/access.ts';
import type { Services } from '../dependencies.ts';
import { RequestRefused, unlessRefused } from '../http/refusals.ts';

export type ReadAccess = (agentEmail: string) => Promise<Access>;

/** When billing was first switched on. The first call in the server's life records that it is now. */
export function billingSince({ store, clock }: Services): () => Promise<Instant> {
  const switches = createRepository(store, billingSwitchAggregate, clock);
  let since: Instant | null = null;
  return async () => {
    since ??= unlessRefused(
      await switches.execute('server', { actor: { kind: 'operator' }, decide: switchOn }),
    ).state;
    return since ?? clock();
  };
}

/**
 * Starts the trials of earlier users even if none of them comes that day. An empty log has no such users,
 * and stays empty so that a backup can still be restored into it.
 */
export function noteStartJob({ store }: Services, since: () => Promise<Instant>): Job {
  return {
    name: 'note-billing-start',
    everyMs: DAY_MS,
    async run(): Promise<void> {
      if ((await store.head()) !== LOG_START) await since();
    },
  };
}

/** Reads the log alone, so that Stripe being down locks nobody out. */
export function accessFromLog({ accounts, clock }: Services, since: () => Promise<Instant>): ReadAccess {
  return async (agentEmail) => {
    // Someone who has never signed in has their whole trial ahead.
    const account = (await loadAccount(accounts, agentEmail)) ?? { openedAt: clock(), billing: NO_BILLING };
    return accessOf(account, await since(), clock());
  };
}

export function gateOf(readAccess: ReadAccess): Gate {
  return async (agentEmail) => {
    if (!(await readAccess(agentEmail)).allowed) throw new RequestRefused(NOT_SUBSCRIBED);
  };
}
