import type { ListedTemplate } from './api.ts';

type TemplateAction = 'edit' | 'customize' | 'duplicate';

export const TEAM_PARAM = 'team';

/** A coordinator's choice of team stays in the address, from page to page. */
export interface Place {
  search: string;
}

export const listPath = ({ search }: Place): string => `/templates${search}`;
export const newPath = ({ search }: Place): string => `/templates/new${search}`;

export const templatePath = (
  { search }: Place,
  { scope, template_id }: Pick<ListedTemplate, 'scope' | 'template_id'>,
  action?: TemplateAction,
): string => `/templates/${scope}/${template_id}${action ? `/${action}` : ''}${search}`;

export const backToList = (place: Place): { to: string; label: string } => ({
  to: listPath(place),
  label: 'Back to Templates',
});
