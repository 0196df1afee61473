import { sql } from 'kysely';
import type { EventStore } from '#event-store/event-store.ts';
import type { Database } from '../database.ts';
import type { OnProgress } from './progress.ts';
import { rebuildViews } from './rebuild.ts';
import type { OnSetAside } from './set-aside/set-aside.ts';
import type { View } from './view.ts';

/** The views in this database were built from another log than the one that is configured. */
export class WrongLog extends Error {
  readonly followed: string;

  constructor(followed: string) {
    super('This database belongs to another event log than the one that the settings name.');
    this.followed = followed;
  }
}

/** The database has a view that only a later release can keep up to date. */
export class NewerViews extends Error {}

async function outdated(db: Database, views: readonly View[]): Promise<View[]> {
  const { rows: built } = await sql<Pick<View, 'name' | 'version'>>`
    select name, version from view_versions where to_regclass(quote_ident(name)) is not null`.execute(db);
  const versionOf = new Map(views.map(({ name, version }) => [name, version]));
  // Advancing the checkpoint without updating a view would leave that view permanently wrong. So a release
  // that removes a view must drop its table in a migration.
  if (built.some(({ name, version }) => version > (versionOf.get(name) ?? 0))) throw new NewerViews();
  return views.filter(
    (view) => !built.some(({ name, version }) => name === view.name && version === view.version),
  );
}

/** Makes the next `prepareViews` build every view afresh, from whichever log it is given. */
export async function forgetViews(tx: Database): Promise<void> {
  await sql`delete from view_checkpoint`.execute(tx);
  await sql`update view_versions set version = 0`.execute(tx);
}

/**
 * Binds the views to their log, and builds those that are new or have another version. If the log already has
 * events, as after a restore, the checkpoint starts at its end, so that old events trigger no reactions.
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

  // Also checked before taking the lock, so that startup does not wait for an unrelated rebuild.
  if ((await outdated(db, views)).length === 0) return;
  await rebuildViews({ db, store, chooseViews: (locked) => outdated(locked, views), onProgress, onSetAside });
}
