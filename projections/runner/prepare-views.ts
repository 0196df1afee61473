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
  // Moving the checkpoint on without a view would leave that view wrong for good. So a release that gives
  // one up drops its table in a migration.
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
 * Ties the views to their log, and builds those that are new or have another version. On a log that already
 * has events, such as a restored one, the checkpoint starts at its end: the past sets off no reactions.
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

  // Checked before the lock as well, so that a start does not wait for a rebuild that it has no need of.
  if ((await outdated(db, views)).length === 0) return;
  await rebuildViews({ db, store, chooseViews: (locked) => outdated(locked, views), onProgress, onSetAside });
}
