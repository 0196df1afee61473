import { activityAggregate } from '#domain/contracts/activity/activity.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import type { EventStore, Position } from '#event-store/event-store.ts';
import { readInOrder } from '#event-store/read-in-order.ts';
import { parseStream } from '#event-store/streams.ts';
import type { Job } from '#projections/runner/job.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import { queueDigests } from './queue-digests.ts';

/** In every zone, seven o'clock and midnight fall on a quarter of an hour. */
const QUARTER_MS = 15 * 60_000;
const PAGE_SIZE = 500;
const VIEWS_WAIT_MS = 2000;

const OF_CONTRACTS = [contractAggregate.category, activityAggregate.category];

/** The contracts that changed between two positions, a page at a time and each once. */
async function* changedContracts(
  store: EventStore,
  after: Position,
  upTo: Position,
): AsyncIterable<string[]> {
  const seen = new Set<string>();
  for await (const { events } of readInOrder(store, after, upTo, PAGE_SIZE)) {
    const streams = events.map(({ stream }) => parseStream(stream));
    const ids = new Set(
      streams.filter(({ category }) => OF_CONTRACTS.includes(category)).map(({ id }) => id),
    );
    const unseen = [...ids].filter((id) => !seen.has(id));
    for (const id of unseen) seen.add(id);
    if (unseen.length > 0) yield unseen;
  }
}

/**
 * A job scheduled for a time of day is skipped or doubled when the clocks change, and missed in downtime. So
 * this job checks everyone at startup and every quarter hour, and in between only contracts that changed.
 */
export function remindersJob(deps: WorkerDependencies): Job {
  const { store, views, clock } = deps;
  let covered: { quarter: number; position: Position } | undefined;
  let wasCurrent = true;

  async function run(stopping: AbortSignal): Promise<void> {
    const head = await store.head();
    const isCurrent = await views.reach(head, VIEWS_WAIT_MS);
    // Lagging views could omit a contract, so skip one run. If they still lag, send what they have.
    const giveViewsTime = wasCurrent && !isCurrent;
    wasCurrent = isCurrent;
    if (giveViewsTime) return;

    const at = clock();
    const quarter = Math.floor(Date.parse(at) / QUARTER_MS);
    const sweep = { at, stopping, allowsCatchingUp: true };
    if (covered?.quarter === quarter) {
      for await (const contractIds of changedContracts(store, covered.position, head))
        await queueDigests(deps, { ...sweep, contractIds });
    } else await queueDigests(deps, sweep);
    covered = isCurrent ? { quarter, position: head } : undefined;
  }

  return { name: 'reminders', everyMs: 60_000, run };
}
