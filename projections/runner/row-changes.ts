import { LRUCache } from 'lru-cache';
import { type Aggregate, type DomainEvent, fold } from '#domain/aggregate.ts';
import type { EventStore, StoredEvent } from '#event-store/event-store.ts';
import { eventsByStream, parseStream } from '#event-store/streams.ts';
import { follows, type View } from './view.ts';

export interface RowChanges {
  view: View;
  written: object[];
  removed: object[];
}

type AnyAggregate = Aggregate<unknown, DomainEvent>;

interface Folded {
  version: number;
  states: Map<AnyAggregate, unknown>;
}

const CACHED_STREAMS = 5000;

function addDifference(changes: RowChanges, before: object[], after: object[]): void {
  if (before.length === 0) {
    changes.written.push(...after);
    return;
  }
  const key = [...changes.view.key];
  const old = new Map(before.map((row) => [JSON.stringify(row, key), row]));
  for (const row of after) {
    const rowKey = JSON.stringify(row, key);
    if (JSON.stringify(old.get(rowKey)) !== JSON.stringify(row)) changes.written.push(row);
    old.delete(rowKey);
  }
  changes.removed.push(...old.values());
}

function foldOn(folded: Folded, events: readonly StoredEvent[]): Folded {
  const states = new Map(
    [...folded.states].map(([aggregate, state]) => [aggregate, fold(aggregate, events, state)]),
  );
  return { version: folded.version + events.length, states };
}

/** Works out, in memory, what each batch of the log changes in the views. */
export function rowChanger(
  store: EventStore,
  views: readonly View[],
): (events: readonly StoredEvent[]) => Promise<RowChanges[]> {
  // A cached fold is used only at exactly the version asked for, so a batch that fails to commit does no harm.
  const cache = new LRUCache<string, Folded>({ max: CACHED_STREAMS });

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
    const changes = views.map((view): RowChanges => ({ view, written: [], removed: [] }));
    for (const [stream, itsEvents] of eventsByStream(events)) {
      const { category, id } = parseStream(stream);
      const itsViews = views.filter((view) => follows(view, category));
      if (itsViews.length === 0) continue;
      const before = await foldedUpTo(stream, (itsEvents[0]?.version ?? 1) - 1, itsViews);
      const after = foldOn(before, itsEvents);
      cache.set(stream, after);
      for (const change of changes) {
        const { view } = change;
        if (!follows(view, category)) continue;
        const rowsAt = ({ version, states }: Folded): object[] =>
          version ? view.rowsOf(states.get(view.aggregate), id) : [];
        addDifference(change, rowsAt(before), rowsAt(after));
      }
    }
    return changes;
  };
}
