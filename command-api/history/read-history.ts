import type { Instant } from '#domain/calendar/dates.ts';
import { type ActivityEvent, activityAggregate } from '#domain/contracts/activity/activity.ts';
import { isShownTo } from '#domain/contracts/activity/todo.ts';
import type { ContractEvent } from '#domain/contracts/events.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import type { Right } from '#domain/contracts/rights.ts';
import { refuse } from '#domain/decision.ts';
import type { HistoryEntry } from '#domain/history/entry.ts';
import { historyOf } from '#domain/history/history.ts';
import { isAsSealed } from '#event-store/chain.ts';
import type { StoredEvent } from '#event-store/event-store.ts';
import { faultsIn, inLogOrder, type Witness } from '#event-store/faults.ts';
import { UnreadableStream } from '#event-store/repository.ts';
import { eventsOf, streamName } from '#event-store/streams.ts';
import { witnessesOf } from '#projections/runner/stream-ends/stream-ends-view.ts';
import { RequestRefused } from '#workers/errors.ts';
import type { Dependencies } from '../dependencies.ts';
import { type HistoryCheck, historyEntry } from './schemas.ts';

export interface Stream {
  name: string;
  events: StoredEvent[];
  witnesses: Witness[];
}

/** A contract's two streams, read directly from the log. */
export interface Streams {
  contract: Stream;
  activity: Stream;
}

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

export const faultsOf = ({ name, events, witnesses }: Stream, where: string): string[] =>
  faultsIn(name, inLogOrder(events), witnesses).map(({ problem }) => `In ${where}, ${problem}.`);

export function checkStreams({ contract, activity }: Streams, now: Instant): HistoryCheck {
  const faults = [
    ...faultsOf(contract, "the contract's changes"),
    ...faultsOf(activity, 'its reminders and exports'),
  ];
  return {
    intact: faults.length === 0,
    checked_at: now,
    events: contract.events.length + activity.events.length,
    last_hash: contract.events.at(-1)?.hash ?? '',
    faults,
  };
}

/** The history as someone with these rights may read it. */
export function entriesOf(streams: Streams, rights: readonly Right[], now: Instant): HistoryEntry[] {
  try {
    const entries = historyOf(
      eventsOf<ContractEvent>(streams.contract.events),
      eventsOf<ActivityEvent>(streams.activity.events),
    );
    // An altered event may fold, and yet produce a value that the response schema rejects.
    return entries.filter((entry) => isShownTo(rights, entry)).map((entry) => historyEntry.parse(entry));
  } catch (error) {
    const [fault] = checkStreams(streams, now).faults;
    if (!fault) throw new UnreadableStream(error);
    throw new RequestRefused(refuse('conflict', `This history was altered, and cannot be read. ${fault}`));
  }
}
