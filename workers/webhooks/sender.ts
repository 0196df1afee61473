import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from '#projections/runner/job.ts';
import { deliver, type SenderDependencies } from './deliver.ts';
import { endLease, type Lease, leaseWebhooks, nextDelivery } from './leases.ts';
import { queueChanges } from './queue.ts';

const POLL_MS = 500;
/** Receivers that one process talks to at once. */
const AT_ONCE = 200;
/** After this long, a webhook gives up its place to any that are waiting for one. */
const TURN_MS = 10_000;

async function takeTurn(deps: SenderDependencies, lease: Lease, stopping: AbortSignal): Promise<void> {
  const { db, clock } = deps;
  for (const end = performance.now() + TURN_MS; performance.now() < end && !stopping.aborted; ) {
    const next = await nextDelivery(db, lease, clock());
    if (!next) break;
    await deliver(deps, next, stopping);
  }
  await endLease(db, lease);
}

/** Queues and sends webhooks' deliveries. A turn that throws keeps its lease, so it is tried again when that ends. */
export function webhookSender(deps: SenderDependencies): Job {
  const { db, clock, logger } = deps;
  const turns = new Set<Promise<void>>();

  async function startTurns(stopping: AbortSignal): Promise<void> {
    await queueChanges(db, clock());
    for (const lease of await leaseWebhooks(db, AT_ONCE - turns.size, clock())) {
      const turn: Promise<void> = takeTurn(deps, lease, stopping)
        .catch((err: unknown) =>
          logger.error({ err, webhook: lease.webhookId }, 'a webhook could not be sent'),
        )
        .finally(() => turns.delete(turn));
      turns.add(turn);
    }
  }

  return {
    name: 'webhooks',
    everyMs: POLL_MS,
    async run(stopping): Promise<void> {
      setMaxListeners(AT_ONCE + 1, stopping);
      try {
        await startTurns(stopping);
        while (turns.size > 0 && !stopping.aborted) {
          await Promise.race([Promise.all(turns), sleep(POLL_MS)]);
          await startTurns(stopping);
        }
      } finally {
        await Promise.all(turns);
      }
    },
  };
}
