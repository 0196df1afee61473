import { BUILT_IN_TEMPLATES } from './built-in.ts';
import { LIBRARY_SCOPES, type Library, type LibraryScope } from './library.ts';
import type { Template } from './template.ts';

export const TEMPLATE_SCOPES = [...LIBRARY_SCOPES, 'built-in'] as const;
export type TemplateScope = (typeof TEMPLATE_SCOPES)[number];

/** The libraries that apply somewhere. One that is empty, or that does not apply, is null or absent. */
export type Libraries = Partial<Record<LibraryScope, Library | null>>;

export interface FoundTemplate extends Template {
  scope: TemplateScope;
  /** Null for a built-in template. */
  version: number | null;
  savedBy: string | null;
  /** No nearer library has a template with its id. */
  inForce: boolean;
}

export const isBuiltIn = (id: string): boolean => BUILT_IN_TEMPLATES.some((each) => each.id === id);

/** Every template, the nearest library's first. */
export function templatesIn(libraries: Libraries): FoundTemplate[] {
  const all = [
    ...LIBRARY_SCOPES.flatMap((scope) =>
      [...(libraries[scope]?.templates.values() ?? [])]
        .map(({ template, version, savedBy }) => ({ ...template, scope, version, savedBy }))
        .sort((one, other) => one.name.localeCompare(other.name, 'en-US')),
    ),
    ...BUILT_IN_TEMPLATES.map((each) => ({
      ...each,
      scope: 'built-in' as const,
      version: null,
      savedBy: null,
    })),
  ];
  return all.map((each) => ({ ...each, inForce: all.find(({ id }) => id === each.id) === each }));
}

/** One template for each id. */
export const templatesInForce = (libraries: Libraries): FoundTemplate[] =>
  templatesIn(libraries).filter(({ inForce }) => inForce);

/** What a whole team has for an id, whatever its members keep for themselves. */
export const teamsTemplate = (libraries: Libraries, id: string): FoundTemplate | undefined =>
  templatesIn({ ...libraries, person: null }).find((each) => each.id === id);
