import { sql } from 'kysely';
import type { EventStore } from '#event-store/event-store.ts';
import { type Database, hasTable } from '../database.ts';
import { viewsAway } from './checkpoint.ts';
import type { OnProgress } from './progress.ts';
import { rebuildViews } from './rebuild.ts';
import type { OnSetAside } from './set-aside/set-aside.ts';
import { streamEndsAfter, streamEndsView } from './stream-ends/stream-ends-view.ts';
import { takeAway } from './upgrade/away.ts';
import { outdated } from './upgrade/outdated.ts';
import { isSmall, replayFor } from './upgrade/small-views.ts';
import type { View } from './view.ts';

/** The views in this database were built from another log than the one that is configured. */
export class WrongLog extends Error {
  readonly followed: string;

  constructor(followed: string) {
    super('This database belongs to another event log than the one that the settings name.');
    this.followed = followed;
  }
}

/** Makes the next `prepareViews` build every view afresh, from whichever log it is given. */
export async function forgetViews(tx: Database): Promise<void> {
  await sql`delete from view_checkpoint`.execute(tx);
  await sql`update view_versions set version = 0`.execute(tx);
}

/** Whether the views have followed this log before, unlike after a restore. `stream_ends` then lists its streams. */
async function haveFollowed(db: Database): Promise<boolean> {
  return (await hasTable(db, streamEndsView.name)) && (await streamEndsAfter(db, '', 1)).length > 0;
}

/** `stream_ends` stays until its swap: it is the only record of events that the log has lost. */
function takeOutdatedAway(db: Database, views: readonly View[]): Promise<void> {
  return db.transaction().execute(async (tx) => {
    await sql`lock table view_checkpoint in exclusive mode`.execute(tx);
    const names = (await outdated(tx, views)).map(({ name }) => name);
    await takeAway(
      tx,
      names.filter((name) => name !== streamEndsView.name),
    );
  });
}

/**
 * Binds the views to their log. If the log already has events, as after a restore, the checkpoint starts at its end,
 * so that old events trigger no reactions, and every view is built. After an upgrade, only the small views are built.
 * The other outdated ones are taken away, for `upgradeJob` to rebuild.
 */
export async function prepareViews(
  db: Database,
  store: EventStore,
  views: readonly View[],
  onProgress?: OnProgress,
  onSetAside?: OnSetAside,
): Promise<void> {
  const log = await store.identity();
  await sql`insert into view_checkpoint (log, position) values (${log}, ${await store.head()})
    on conflict do nothing`.execute(db);
  const { rows } = await sql<{ log: string }>`select log from view_checkpoint`.execute(db);
  if (rows[0] && rows[0].log !== log) throw new WrongLog(rows[0].log);

  // Also checked before taking a lock, so that startup does not wait for an unrelated rebuild.
  const stale = await outdated(db, views);
  if (stale.length === 0 && (await viewsAway(db)).length === 0) return;
  if (!(await haveFollowed(db))) {
    await rebuildViews({
      db,
      store,
      chooseViews: (locked) => outdated(locked, views),
      onProgress,
      onSetAside,
    });
    return;
  }
  await takeOutdatedAway(db, views);
  if (!stale.some(isSmall)) return;
  await rebuildViews({
    db,
    store,
    lane: 'small_rebuild',
    chooseViews: async (locked) => (await outdated(locked, views)).filter(isSmall),
    replay: (small, upTo) => replayFor({ db, store }, small, upTo),
    onSetAside,
  });
}
