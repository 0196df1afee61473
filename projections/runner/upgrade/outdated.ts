import { sql } from 'kysely';
import type { Database } from '../../database.ts';
import type { View } from '../view.ts';

/** The database has a view that only a later release can keep up to date. */
export class NewerViews extends Error {}

/** The views that have no table, or one of an earlier version. */
export async function outdated(db: Database, views: readonly View[]): Promise<View[]> {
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
