import { type TemplateFields, templateFields } from '#domain/messages/templates/input.ts';
import { faultsOfTemplate } from '#domain/messages/templates/save-template.ts';
import { type Merged, mergeFields } from '#web/shared/conflicts/three-way-merge.ts';
import { describeAddressees } from './shelf.ts';

export const BLANK: TemplateFields = { name: '', subject: '', body: '', to: [] };

export const fieldsOf = ({ name, subject, body, to }: TemplateFields): TemplateFields => ({
  name,
  subject,
  body,
  to,
});

/** Checks the draft with the same code as the server. */
export function errorsIn(id: string, draft: TemplateFields): Partial<Record<keyof TemplateFields, string>> {
  const issues = templateFields.safeParse(draft).error?.issues ?? [];
  return {
    ...faultsOfTemplate({ id, ...draft }),
    ...Object.fromEntries(issues.map(({ path, message }) => [path[0], message])),
  };
}

export const mergeTemplates = (
  base: TemplateFields,
  yours: TemplateFields,
  theirs: TemplateFields,
  tries: readonly TemplateFields[],
): Merged<TemplateFields> =>
  mergeFields(
    { name: 'Template Name', to: 'To', subject: 'Subject', body: 'Message' },
    { base: fieldsOf(base), yours, theirs: fieldsOf(theirs), tries },
    (draft, field) => (field === 'to' ? describeAddressees(draft.to) : draft[field]),
  );
