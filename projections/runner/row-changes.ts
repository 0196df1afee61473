import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { fold } from '#domain/aggregate.ts';
import { sameJson } from '#domain/same-json.ts';
import type { EventStore, SealedEvent, StoredEvent } from '#event-store/event-store.ts';
import { eventsByStream, parseStream } from '#event-store/streams.ts';
import type { RecentRead, RecentReads } from './recent-reads.ts';
import { streamEndsView } from './stream-ends/stream-ends-view.ts';
import { follows, type View } from './view.ts';

export interface RowChanges {
  view: View;
  written: object[];
  removed: object[];
}

/** One stream's events in a batch, and the row changes that they cause. */
export interface StreamChanges {
  stream: string;
  events: StoredEvent[];
  changes: RowChanges[];
  /** Set if folding or `rowsOf` threw. `changes` then holds only the stream's `stream_ends` row. */
  failure?: { error: unknown };
}

interface Folded {
  version: number;
  states: Map<View['aggregate'], unknown>;
  /** The rows at this version, kept so that the next batch need not work them out again. */
  rows?: Map<View, object[]> | undefined;
}

const CACHED_STREAMS = 5000;
const READS_AT_ONCE = 4;

function foldOn(folded: Folded, events: readonly StoredEvent[]): Folded {
  const states = new Map(
    [...folded.states].map(([aggregate, state]) => [aggregate, fold(aggregate, events, state)]),
  );
  return { version: events.at(-1)?.version ?? folded.version, states };
}

/** The aggregates of these views before any event, less those that another holds. */
function unfolded(views: readonly View[]): Folded {
  const states: Folded['states'] = new Map(views.map(({ aggregate }) => [aggregate, aggregate.initial]));
  for (const { aggregate } of views) if (aggregate.holds) states.delete(aggregate.holds.aggregate);
  return { version: 0, states };
}

function stateOf({ states }: Folded, { aggregate }: View): unknown {
  for (const [{ holds }, state] of states) if (holds?.aggregate === aggregate) return holds.stateIn(state);
  return states.get(aggregate);
}

function differenceIn(view: View, before: object[], after: object[]): RowChanges {
  const written: object[] = [];
  const keyOf = (row: object): string => view.key.map((column) => Reflect.get(row, column)).join('\0');
  // Fast path: most rows are unchanged and at the same index.
  const stays = after.map((row, index) => sameJson(row, before[index]));
  const old = new Map(before.filter((_, index) => !stays[index]).map((row) => [keyOf(row), row]));
  for (const row of after.filter((_, index) => !stays[index])) {
    const key = keyOf(row);
    if (!sameJson(old.get(key), row)) written.push(row);
    old.delete(key);
  }
  return { view, written, removed: [...old.values()] };
}

/** Only the `stream_ends` row, which is written even for a stream that cannot be folded. */
export function endOnly(views: readonly View[], events: readonly SealedEvent[]): RowChanges[] {
  const view = views.find(({ name }) => name === streamEndsView.name);
  return view ? [{ view, written: view.rowsOf(fold(view.aggregate, events), ''), removed: [] }] : [];
}

/** All view rows of a stream, given its events from version 1. Throws if folding or `rowsOf` does. */
export function wholeRows(
  views: readonly View[],
  stream: string,
  events: readonly SealedEvent[],
): RowChanges[] {
  const { category, id } = parseStream(stream);
  return views
    .filter((view) => follows(view, category))
    .map((view) => ({ view, written: view.rowsOf(fold(view.aggregate, events), id), removed: [] }));
}

/** Works out, in memory, what each batch of events changes in the views. A failed read of the log is thrown. */
export function rowChanger(
  store: EventStore,
  views: readonly View[],
  { cachedStreams = CACHED_STREAMS, reads }: { cachedStreams?: number; reads?: RecentReads | undefined },
): (events: readonly StoredEvent[]) => Promise<StreamChanges[]> {
  // A cached fold is used only at the exact version needed, so a batch that fails to commit is harmless.
  const cache = new LRUCache<string, Folded>({ max: cachedStreams });
  const stateless = views.filter((view) => view.stateless);

  function project(
    stream: string,
    before: Folded,
    events: readonly StoredEvent[],
    following: readonly View[],
  ): RowChanges[] {
    const { id } = parseStream(stream);
    const after = foldOn(before, events);
    const rowsAt = (folded: Folded, view: View): object[] => view.rowsOf(stateOf(folded, view), id);
    const rows = new Map(following.map((view) => [view, rowsAt(after, view)]));
    const changed = [...rows].map(([view, now]) =>
      differenceIn(view, before.version === 0 ? [] : (before.rows?.get(view) ?? rowsAt(before, view)), now),
    );
    // A stream that has changed only once, such as an imported contract, is not worth the memory.
    if (before.version > 0) cache.set(stream, { ...after, rows });
    return changed;
  }

  return (batch) => {
    const limit = pLimit(READS_AT_ONCE);

    async function readUpTo(stream: string, version: number): Promise<Partial<RecentRead>> {
      const recent = reads?.get(stream);
      const reached = recent?.events.at(-1)?.version ?? 0;
      if (reached === version) return recent ?? {};
      const events =
        recent && reached > version ? recent.events : await limit(() => store.readStream(stream));
      return { events: events.filter((event) => event.version <= version) };
    }

    async function changesOf([stream, events]: [string, StoredEvent[]]): Promise<StreamChanges> {
      events.sort((one, other) => one.version - other.version);
      const { category } = parseStream(stream);
      const following = views.filter((view) => follows(view, category) && !view.stateless);
      const version = (events[0]?.version ?? 1) - 1;
      const cached = cache.get(stream);
      const isCached = cached?.version === version;
      const earlier = isCached || following.length === 0 ? {} : await readUpTo(stream, version);
      try {
        const before = isCached
          ? cached
          : { ...foldOn(unfolded(following), earlier.events ?? []), rows: earlier.rows };
        const changes = following.length > 0 ? project(stream, before, events, following) : [];
        return { stream, events, changes: [...changes, ...wholeRows(stateless, stream, events)] };
      } catch (error) {
        return { stream, events, changes: endOnly(views, events), failure: { error } };
      }
    }

    return Promise.all([...eventsByStream(batch)].map(changesOf));
  };
}
