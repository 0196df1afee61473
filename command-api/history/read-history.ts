import { type ActivityEvent, activityAggregate } from '#domain/contracts/activity/activity.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { isAsSealed } from '#event-store/chain.ts';
import type { StoredEvent } from '#event-store/event-store.ts';
import type { Witness } from '#event-store/faults.ts';
import { eventsOf, streamName } from '#event-store/streams.ts';
import { witnessesOf } from '#projections/runner/stream-ends/stream-ends-view.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Stream, Streams } from './streams.ts';

type Log = Pick<Dependencies, 'db' | 'store'>;

export async function readWitnessed({ db, store }: Log, name: string): Promise<Stream> {
  const witnesses = await witnessesOf(db, name);
  return { name, witnesses, events: await store.readStream(name) };
}

export async function readStreams(log: Log, id: string): Promise<Streams> {
  // Read the activity first, so that its export records never name a contract version newer than ours.
  const activity = await readWitnessed(log, streamName(activityAggregate, id));
  const contract = await readWitnessed(log, streamName(contractAggregate, id));
  contract.witnesses.push(...activity.events.flatMap(exportAsWitness));
  return { contract, activity };
}

/** An export's event records the contract stream's version and hash at that time. */
export function exportAsWitness(event: StoredEvent): Witness[] {
  return eventsOf<ActivityEvent>([event]).flatMap(({ type, data, recordedAt }) =>
    // An altered event is not evidence, and its data may have any shape.
    type === 'HistoryExported' && isAsSealed(event) && Number.isInteger(data?.version)
      ? { source: `the export recorded at ${recordedAt}`, version: data.version, hash: data.hash }
      : [],
  );
}
