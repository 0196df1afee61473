import { Button } from '@mantine/core';
import { IconFileOff } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Link, useParams } from 'react-router-dom';
import type { LibraryScope } from '#domain/messages/templates/library.ts';
import { newId } from '#web/shared/api/idempotency.ts';
import { DeadEnd } from '#web/shared/ui/states.tsx';
import type { ListedTemplate } from './api.ts';
import { backToList } from './paths.ts';
import { editableScopes, type Shelf, scopesToCustomize } from './shelf.ts';
import { BLANK, fieldsOf } from './template-draft.ts';
import { type Base, type FormStart, TemplateForm } from './template-form.tsx';
import { TemplateView } from './template-view.tsx';

/** The team is the usual owner, since its drafts and its other members then get the template too. */
function startOf(
  title: string,
  base: Base,
  scopes: LibraryScope[],
  preferred: string = 'team',
): FormStart | undefined {
  const scope = scopes.find((each) => each === preferred) ?? scopes[0];
  return scope && { title, base, scopes, scope };
}

function formFor(shelf: Shelf, template: ListedTemplate | undefined, action: string): FormStart | undefined {
  const scopes = editableScopes(shelf);
  const fresh = { template_id: newId(), version: null };
  if (action === 'new') return startOf('New Template', { ...BLANK, ...fresh }, scopes);
  if (!template) return undefined;
  switch (action) {
    case 'edit':
      return startOf(
        'Edit Template',
        template,
        scopes.filter((scope) => scope === template.scope),
      );
    case 'customize':
      return startOf(
        'Customize Template',
        { ...template, version: null },
        scopesToCustomize(shelf, template),
      );
    case 'duplicate': {
      // A copy of a private template starts out private.
      const copy = { ...fieldsOf(template), ...fresh, name: `Copy of ${template.name}` };
      return startOf('New Template', copy, scopes, template.scope === 'person' ? 'person' : 'team');
    }
    default:
      return undefined;
  }
}

function NotFound({ shelf }: { shelf: Shelf }): ReactNode {
  const { to, label } = backToList(shelf);
  return (
    <DeadEnd
      icon={IconFileOff}
      title="Template Not Found"
      action={
        <Button component={Link} to={to}>
          {label}
        </Button>
      }
    >
      It may have been removed, or it is not yours to change.
    </DeadEnd>
  );
}

function Editor({
  shelf,
  template,
  action,
}: {
  shelf: Shelf;
  template?: ListedTemplate | undefined;
  action: string;
}): ReactNode {
  // Read once, so that the form stays open even if a refetch no longer lists the template.
  const [start] = useState(() => formFor(shelf, template, action));
  return start ? <TemplateForm shelf={shelf} start={start} /> : <NotFound shelf={shelf} />;
}

export const NewTemplate = ({ shelf }: { shelf: Shelf }): ReactNode => <Editor shelf={shelf} action="new" />;

/** The template that the address names: to read, or in the form that it asks for. */
export function OneTemplate({ shelf }: { shelf: Shelf }): ReactNode {
  const { scope, id, action } = useParams();
  const template = shelf.templates.find((each) => each.scope === scope && each.template_id === id);
  const key = `${scope} ${id} ${action}`;
  if (action) return <Editor key={key} shelf={shelf} template={template} action={action} />;
  return template ? <TemplateView key={key} shelf={shelf} template={template} /> : <NotFound shelf={shelf} />;
}
