import { sql } from 'kysely';
import { type Library, type LibraryName, libraryAggregate } from '#domain/messages/templates/library.ts';
import type { Template } from '#domain/messages/templates/template.ts';
import type { Database } from '../database.ts';
import type { View } from '../runner/view.ts';

interface LibraryRow extends LibraryName {
  library_id: string;
  contents: { templates: (Template & { version: number })[] };
  /** The templates that a team has turned automatic sending on for, paused or not. */
  automatic: string[];
}

export const librariesView: View<Library | null, LibraryRow> = {
  name: 'template_libraries',
  version: 1,
  schema: `
    create table template_libraries (
      library_id uuid primary key,
      scope text not null,
      owner text not null,
      contents jsonb not null,
      automatic text[] not null
    );
    create index on template_libraries (owner);
  `,
  key: ['library_id'],
  aggregate: libraryAggregate,
  rowsOf(library, library_id): LibraryRow[] {
    if (!library) return [];
    const { scope, owner, approvals } = library;
    const templates = [...library.templates.values()].map(({ template, version }) => ({
      ...template,
      version,
    }));
    return [{ library_id, scope, owner, contents: { templates }, automatic: [...approvals.keys()] }];
  },
};

export async function librariesOwnedBy(db: Database, owners: readonly string[]): Promise<LibraryRow[]> {
  const { rows } = await sql<LibraryRow>`
    select * from template_libraries where owner = any(${owners}) order by scope, owner`.execute(db);
  return rows;
}

/** Only finds them: `draftTemplatesFor` decides from the streams. */
export async function agentsSendingAutomatically(db: Database): Promise<string[]> {
  const { rows } = await sql<{ owner: string }>`
    select owner from template_libraries where automatic <> '{}' order by owner`.execute(db);
  return rows.map(({ owner }) => owner);
}
