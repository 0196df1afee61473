import type { EventStore } from '#event-store/event-store.ts';
import type { Database } from '../database.ts';
import { endOnly, type StreamChanges, wholeRows } from './row-changes.ts';
import { reasonOf } from './set-aside/reason.ts';
import { type OnSetAside, setAside } from './set-aside/set-aside.ts';
import { streamEndsView } from './stream-ends/stream-ends-view.ts';
import { tryForStream } from './stream-fault.ts';
import type { View } from './view.ts';
import { writeRows } from './write-rows.ts';

interface Copies {
  store: EventStore;
  views: readonly View[];
  schema: string;
  onSetAside: OnSetAside | undefined;
}

/** Writes each batch of a rebuild. A failing stream is set aside, and keeps only its `stream_ends` row. */
export function copyWriter({
  store,
  views,
  schema,
  onSetAside,
}: Copies): (db: Database, streams: StreamChanges[]) => Promise<void> {
  const failed = new Set<string>();

  /** Rows from the stream's earlier batches would show outdated dates as current. */
  async function removeEarlierRows(db: Database, { stream, events: [first] }: StreamChanges): Promise<void> {
    const earlier = (await store.readStream(stream)).filter(({ version }) => version < (first?.version ?? 0));
    const others = views.filter(({ name }) => name !== streamEndsView.name);
    await tryForStream(db, (tx) => {
      const rows = wholeRows(others, stream, earlier);
      return writeRows(
        tx,
        rows.map(({ view, written }) => ({ view, written: [], removed: written })),
        schema,
      );
    });
  }

  async function writeOne(db: Database, each: StreamChanges): Promise<void> {
    const { stream, events, changes } = each;
    if (!failed.has(stream)) {
      const failure = each.failure ?? (await tryForStream(db, (tx) => writeRows(tx, changes, schema)));
      if (!failure) return;
      await removeEarlierRows(db, each);
      await setAside({ db, store, views }, stream, failure.error);
      failed.add(stream);
      onSetAside?.(stream, await reasonOf({ store, views }, stream, failure.error));
    }
    await writeRows(db, endOnly(views, events), schema);
  }

  return async (db, streams) => {
    const isSound = ({ stream, failure }: StreamChanges): boolean => !failure && !failed.has(stream);
    const together = streams.filter(isSound).flatMap(({ changes }) => changes);
    const isRefused = await tryForStream(db, (tx) => writeRows(tx, together, schema));
    for (const each of streams.filter((stream) => isRefused || !isSound(stream))) await writeOne(db, each);
  };
}
