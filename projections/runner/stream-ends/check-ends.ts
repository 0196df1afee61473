import { sql } from 'kysely';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import type { EventStore } from '#event-store/event-store.ts';
import { ALL_REMOVED } from '#event-store/repository.ts';
import { parseStream } from '#event-store/streams.ts';
import { type Database, hasTable } from '../../database.ts';
import { type OnSetAside, setAside } from '../set-aside/set-aside.ts';
import { recordDisputedEnds } from './disputed-ends.ts';
import { type StreamEnd, streamEndsView } from './stream-ends-view.ts';

/** Records known stream ends that the log lacks, and sets aside contracts with no events left. */
export async function checkEnds(deps: {
  db: Database;
  store: EventStore;
  onSetAside?: OnSetAside | undefined;
  signal?: AbortSignal | undefined;
}): Promise<void> {
  const { db, store } = deps;
  if (!(await hasTable(db, streamEndsView.name))) return;
  // If the log is in this database, this rules out most streams. Otherwise every stream is read below.
  const { rows: doubtful } = await sql<StreamEnd>`
    select stream, version, hash from stream_ends except select stream, version, hash from events`.execute(
    db,
  );
  for (const end of doubtful) {
    deps.signal?.throwIfAborted();
    const [next] = await store.readStream(end.stream, end.version - 1);
    const held = next?.version === end.version ? next.hash : null;
    if (held === end.hash) continue;
    const { rows: putBack } = await sql`
      select from disputed_ends where (stream, version, hash) = (${end.stream}, ${end.version}, ${held})`.execute(
      db,
    );
    if (putBack.length === 0) await recordDisputedEnds(db, [end]);
    const isContract = parseStream(end.stream).category === contractAggregate.category;
    if (isContract && (await store.readStream(end.stream)).length === 0)
      await setAside({ ...deps, views: [] }, end.stream, ALL_REMOVED);
  }
}
