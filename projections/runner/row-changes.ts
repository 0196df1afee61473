import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { type Aggregate, type DomainEvent, fold } from '#domain/aggregate.ts';
import { sameJson } from '#domain/same-json.ts';
import type { EventStore, StoredEvent } from '#event-store/event-store.ts';
import type { RecentReads } from '#event-store/recent-reads.ts';
import { eventsByStream, parseStream } from '#event-store/streams.ts';
import { type Derived, derive } from './derive.ts';
import { follows, type View } from './view.ts';

export interface RowChanges {
  view: View;
  written: object[];
  removed: object[];
}

interface Folded {
  version: number;
  states: Map<Aggregate<unknown, DomainEvent>, unknown>;
  /** Kept for a stream that has changed twice, and so is likely to again. */
  rows?: Map<View, Derived<object[]>>;
}

const CACHED_STREAMS = 5000;
const READS_AT_ONCE = 4;

function foldOn(folded: Folded, events: readonly StoredEvent[]): Folded {
  const states = new Map(
    [...folded.states].map(([aggregate, state]) => [aggregate, fold(aggregate, events, state)]),
  );
  return { version: folded.version + events.length, states };
}

function addDifference({ view, written, removed }: RowChanges, before: object[], after: object[]): void {
  const keyOf = (row: object): string => view.key.map((column) => Reflect.get(row, column)).join('\0');
  // Most rows are as they were, and where they were.
  const stays = after.map((row, index) => sameJson(row, before[index]));
  const old = new Map(before.filter((_, index) => !stays[index]).map((row) => [keyOf(row), row]));
  for (const row of after.filter((_, index) => !stays[index])) {
    const key = keyOf(row);
    if (!sameJson(old.get(key), row)) written.push(row);
    old.delete(key);
  }
  for (const row of old.values()) removed.push(row);
}

/** Works out, in memory, what each batch of events changes in the views. */
export function rowChanger(
  store: EventStore,
  views: readonly View[],
  { cachedStreams = CACHED_STREAMS, reads }: { cachedStreams?: number; reads?: RecentReads | undefined },
): (events: readonly StoredEvent[]) => Promise<RowChanges[]> {
  // A cached fold is used only at exactly the version asked for, so a batch that fails to commit does no harm.
  const cache = new LRUCache<string, Folded>({ max: cachedStreams });

  function foldFirst(
    count: number,
    events: readonly StoredEvent[],
    following: readonly RowChanges[],
  ): Folded {
    const states = new Map(following.map(({ view: { aggregate } }) => [aggregate, aggregate.initial]));
    return foldOn({ version: 0, states }, events.slice(0, count));
  }

  function foldedInMemory(
    stream: string,
    version: number,
    following: readonly RowChanges[],
  ): Folded | undefined {
    const cached = cache.get(stream);
    if (cached?.version === version) return cached;
    const events = reads?.get(stream) ?? [];
    return events.length >= version ? foldFirst(version, events, following) : undefined;
  }

  function project(
    stream: string,
    before: Folded,
    events: readonly StoredEvent[],
    following: readonly RowChanges[],
  ): void {
    const { id } = parseStream(stream);
    const after = foldOn(before, events);
    const rows = new Map<View, Derived<object[]>>();
    for (const changes of following) {
      const { view } = changes;
      if (before.version === 0) {
        for (const row of view.rowsOf(after.states.get(view.aggregate), id)) changes.written.push(row);
        continue;
      }
      const rowsIn = (state: unknown): object[] => view.rowsOf(state, id);
      const was = before.rows?.get(view) ?? derive(before.states.get(view.aggregate), rowsIn);
      const now = derive(after.states.get(view.aggregate), rowsIn, was);
      if (now !== was) addDifference(changes, was.value, now.value);
      rows.set(view, now);
    }
    cache.set(stream, { version: after.version, states: after.states, rows });
  }

  return async (events) => {
    const changes = views.map((view): RowChanges => ({ view, written: [], removed: [] }));
    const afterReading: (() => Promise<void>)[] = [];
    for (const [stream, itsEvents] of eventsByStream(events)) {
      const { category } = parseStream(stream);
      const following = changes.filter(({ view }) => follows(view, category));
      if (following.length === 0) continue;
      const version = (itsEvents[0]?.version ?? 1) - 1;
      const before = foldedInMemory(stream, version, following);
      if (before) project(stream, before, itsEvents, following);
      else
        afterReading.push(async () =>
          project(
            stream,
            foldFirst(version, await store.readStream(stream), following),
            itsEvents,
            following,
          ),
        );
    }
    if (afterReading.length > 0) await pLimit(READS_AT_ONCE).map(afterReading, (work) => work());
    return changes;
  };
}
