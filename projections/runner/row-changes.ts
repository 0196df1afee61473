import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { type Aggregate, type DomainEvent, fold } from '#domain/aggregate.ts';
import type { EventStore, StoredEvent } from '#event-store/event-store.ts';
import { eventsByStream, parseStream } from '#event-store/streams.ts';
import { type Derived, derive } from './derive.ts';
import { follows, type View } from './view.ts';

/** The rows are JSON. */
export interface RowChanges {
  view: View;
  columns: string[];
  written: string[];
  removed: string[];
}

/** One stream's rows in one view, as JSON, by their keys. */
type Rows = Map<string, string>;

interface Folded {
  version: number;
  states: Map<Aggregate<unknown, DomainEvent>, unknown>;
  /** Kept for a stream that has changed twice, and so is likely to again. */
  rows?: Map<View, Derived<Rows>>;
}

const CACHED_STREAMS = 5000;
const READS_AT_ONCE = 4;

function foldOn(folded: Folded, events: readonly StoredEvent[]): Folded {
  const states = new Map(
    [...folded.states].map(([aggregate, state]) => [aggregate, fold(aggregate, events, state)]),
  );
  return { version: folded.version + events.length, states };
}

function rowsOf(state: unknown, id: string, changes: RowChanges): Rows {
  const { view } = changes;
  const rows = view.rowsOf(state, id) as Record<string, unknown>[];
  if (rows[0] && changes.columns.length === 0) changes.columns = Object.keys(rows[0]);
  return new Map(rows.map((row) => [view.key.map((column) => row[column]).join('\0'), JSON.stringify(row)]));
}

function addDifference(changes: RowChanges, before: Rows, after: Rows): void {
  for (const [key, row] of after) if (before.get(key) !== row) changes.written.push(row);
  for (const [key, row] of before) if (!after.has(key)) changes.removed.push(row);
}

/** Works out, in memory, what each batch of events changes in the views. */
export function rowChanger(
  store: EventStore,
  views: readonly View[],
  cachedStreams = CACHED_STREAMS,
): (events: readonly StoredEvent[]) => Promise<RowChanges[]> {
  // A cached fold is used only at exactly the version asked for, so a batch that fails to commit does no harm.
  const cache = new LRUCache<string, Folded>({ max: cachedStreams });

  async function foldedUpTo(stream: string, version: number, itsViews: readonly View[]): Promise<Folded> {
    const cached = cache.get(stream);
    if (cached?.version === version) return cached;
    const initial = {
      version: 0,
      states: new Map(itsViews.map(({ aggregate }) => [aggregate, aggregate.initial])),
    };
    return version === 0 ? initial : foldOn(initial, (await store.readStream(stream)).slice(0, version));
  }

  return async (events) => {
    const changes = views.map((view): RowChanges => ({ view, columns: [], written: [], removed: [] }));
    await pLimit(READS_AT_ONCE).map(eventsByStream(events), async ([stream, itsEvents]) => {
      const { category, id } = parseStream(stream);
      const itsViews = views.filter((view) => follows(view, category));
      if (itsViews.length === 0) return;
      const before = await foldedUpTo(stream, (itsEvents[0]?.version ?? 1) - 1, itsViews);
      const after = foldOn(before, itsEvents);
      const rows = new Map<View, Derived<Rows>>();
      for (const change of changes.filter(({ view }) => follows(view, category))) {
        const { view } = change;
        const rowsIn = (state: unknown): Rows => rowsOf(state, id, change);
        if (before.version === 0) {
          addDifference(change, new Map(), rowsIn(after.states.get(view.aggregate)));
          continue;
        }
        const was = before.rows?.get(view) ?? derive(before.states.get(view.aggregate), rowsIn);
        const now = derive(after.states.get(view.aggregate), rowsIn, was);
        if (now !== was) addDifference(change, was.value, now.value);
        rows.set(view, now);
      }
      cache.set(stream, { ...after, rows });
    });
    return changes;
  };
}
