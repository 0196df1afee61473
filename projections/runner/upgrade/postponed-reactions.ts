import { sql } from 'kysely';
import type { EventStore } from '#event-store/event-store.ts';
import type { Database } from '../../database.ts';
import { type Reaction, react } from '../reaction.ts';

/** The reactions for a projector to run while views are away: one that reads views only notes its event. */
export function postponing(reactions: readonly Reaction[]): Reaction[] {
  const note: Reaction['react'] = async ({ stream, version }, tx) => {
    await sql`insert into postponed_reactions values (${stream}, ${version}) on conflict do nothing`.execute(
      tx,
    );
  };
  return reactions.map((reaction) => (reaction.readsViews ? { ...reaction, react: note } : reaction));
}

/** Runs each postponed reaction once, however many workers try. */
export async function runPostponed(
  { db, store, reactions }: { db: Database; store: EventStore; reactions: readonly Reaction[] },
  stopping: AbortSignal,
): Promise<void> {
  const { rows } = await sql<{ stream: string; version: number }>`
    select * from postponed_reactions order by stream, version`.execute(db);
  const readers = reactions.filter(({ readsViews }) => readsViews);
  for (const { stream, version } of rows) {
    if (stopping.aborted) return;
    const events = (await store.readStream(stream, version - 1)).filter((event) => event.version === version);
    await db.transaction().execute(async (tx) => {
      const { numAffectedRows: isOurs } =
        await sql`delete from postponed_reactions where (stream, version) = (${stream}, ${version})`.execute(
          tx,
        );
      if (isOurs) await react(readers, events, tx);
    });
  }
}
