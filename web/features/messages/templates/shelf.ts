import { TEMPLATE_SCOPES, type TemplateScope } from '#domain/messages/templates/in-force.ts';
import { LIBRARY_SCOPES, type LibraryScope } from '#domain/messages/templates/library.ts';
import { ADDRESSEE_LABELS, type Addressee } from '#domain/messages/templates/template.ts';
import type { ListedTemplate, Templates } from './api.ts';
import type { Place } from './paths.ts';

/** All the templates that the user has while working for one agent. */
export interface Shelf extends Place, Pick<Templates, 'brokerage'> {
  templates: ListedTemplate[];
  /** The agent, or the user where they have none. */
  agentEmail: string;
  /** Such as `your team`. Null for a coordinator who is on no team. */
  team: string | null;
}

export function editableScopes({ team, brokerage }: Shelf): LibraryScope[] {
  const may = { person: true, team: team !== null, brokerage: brokerage?.editable };
  return LIBRARY_SCOPES.filter((scope) => may[scope]);
}

/** The templates with this one's id, the one in force first. */
export const versionsOf = (
  { templates }: Shelf,
  { template_id }: Pick<ListedTemplate, 'template_id'>,
): ListedTemplate[] => templates.filter((each) => each.template_id === template_id);

const isNearer = (one: TemplateScope, other: TemplateScope): boolean =>
  TEMPLATE_SCOPES.indexOf(one) < TEMPLATE_SCOPES.indexOf(other);

/** The template whose place this one takes. */
export const originalOf = (shelf: Shelf, template: ListedTemplate): ListedTemplate | undefined =>
  versionsOf(shelf, template).find(({ scope }) => isNearer(template.scope, scope));

/** What the team uses for this id, whatever the user keeps for themselves. */
export const teamsVersionOf = (
  shelf: Shelf,
  template: Pick<ListedTemplate, 'template_id'>,
): ListedTemplate | undefined => versionsOf(shelf, template).find(({ scope }) => scope !== 'person');

/** Where a version of this template could still take its place. */
export const scopesToCustomize = (shelf: Shelf, template: ListedTemplate): LibraryScope[] =>
  editableScopes(shelf).filter(
    (scope) =>
      isNearer(scope, template.scope) && !versionsOf(shelf, template).some((each) => each.scope === scope),
  );

export const VERSION_NAMES: Record<TemplateScope, string> = {
  person: 'your own version',
  team: "the team's version",
  brokerage: "the brokerage's version",
  'built-in': 'the built-in version',
};

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

const AND = new Intl.ListFormat('en-US');

/** `our clients and the lender` */
export const describeAddressees = (to: readonly Addressee[]): string =>
  AND.format(to.map((each) => ADDRESSEE_LABELS[each].toLowerCase())) || 'whomever you choose';
