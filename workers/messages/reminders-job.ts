import { activityAggregate } from '#domain/contracts/activity/activity.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import type { EventStore, Position } from '#event-store/event-store.ts';
import { parseStream } from '#event-store/streams.ts';
import type { Job } from '#projections/runner/job.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import { queueDigests } from './queue-digests.ts';

/** In every zone, seven o'clock and midnight fall on a quarter of an hour. */
const QUARTER_MS = 15 * 60_000;
const MAX_EVENTS_READ = 1000;
const VIEWS_WAIT_MS = 2000;

/** Undefined when so much has happened that it is quicker to look at everyone. */
async function contractsChangedSince(store: EventStore, position: Position): Promise<string[] | undefined> {
  const { events } = await store.readAll(position, MAX_EVENTS_READ);
  if (events.length === MAX_EVENTS_READ) return undefined;
  return events
    .map(({ stream }) => parseStream(stream))
    .filter(
      ({ category }) => category === contractAggregate.category || category === activityAggregate.category,
    )
    .map(({ id }) => id);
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
    const contractIds =
      covered?.quarter === quarter ? await contractsChangedSince(store, covered.position) : undefined;
    if (contractIds?.length !== 0)
      await queueDigests(deps, { at, contractIds, stopping, allowsCatchingUp: true });
    covered = isCurrent ? { quarter, position: head } : undefined;
  }

  return { name: 'reminders', everyMs: 60_000, run };
}
