import { type DeliveryIds, recordDelivery } from '#domain/messages/deliver-message.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import { queuedDeliveries } from '#projections/messages/deliveries-view.ts';
import type { Job } from '#projections/runner/job.ts';
import type { WorkerDependencies } from '../../dependencies.ts';
import { mailStates } from '../../outbox/status.ts';
import { MESSAGE } from './limits.ts';

export type Delivery = DeliveryIds & { contractId: string };

export const keyOf = ({ contractId, messageId, personId }: Delivery): string =>
  [MESSAGE, contractId, messageId, personId].join(':');

export function deliveryOf(key: string): Delivery {
  const [, contractId = '', messageId = '', ...rest] = key.split(':');
  return { contractId, messageId, personId: rest.join(':') };
}

export async function recordFailure(
  { activities }: WorkerDependencies,
  delivery: Delivery,
  reason: string,
): Promise<void> {
  await activities.execute(delivery.contractId, {
    actor: { kind: 'system' },
    decide: (activity) => recordDelivery(activity, delivery, { reason }),
  });
}

const RESTORED =
  'The server was restored from a backup made before this was sent, so it may never have gone out';

/**
 * Records the failure of each copy that the log calls queued and the outbox will not send: one that met a daily
 * limit, or that a restore dropped. The view's row and the mail are written together, so none is taken too early.
 */
export function unsentMessagesJob(deps: WorkerDependencies): Job {
  return {
    name: 'unsent messages',
    everyMs: 5000,
    async run(stopping): Promise<void> {
      const queued = await queuedDeliveries(deps.db);
      if (queued.length === 0) return;
      const states = await mailStates(deps.db, queued.map(keyOf));
      for (const delivery of queued) {
        const { finished = true, error = null } = states.get(keyOf(delivery)) ?? {};
        if (finished && !stopping.aborted)
          await unlessUnreadable(recordFailure(deps, delivery, error ?? RESTORED));
      }
    },
  };
}
