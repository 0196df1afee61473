import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router-dom';
import type { LibraryScope } from '#domain/messages/templates/library.ts';
import { describeWriteFailure, failureOf } from '#web/shared/api/failure.ts';
import { useIdempotency } from '#web/shared/api/idempotency.ts';
import { FormDialog } from '#web/shared/ui/form-dialog.tsx';
import { type ListedTemplate, useRemoveTemplateMutation } from './api.ts';
import { listPath, templatePath } from './paths.ts';
import { capitalized, originalOf, type Shelf, VERSION_NAMES } from './shelf.ts';

interface RemoveProps {
  shelf: Shelf;
  template: ListedTemplate;
  scope: LibraryScope;
  onClose(): void;
}

export function RemoveDialog({ shelf, template, scope, onClose }: RemoveProps): ReactNode {
  const [keyed, navigate] = [useIdempotency(), useNavigate()];
  const [removeTemplate, { error, isLoading }] = useRemoveTemplateMutation();
  // The version that the user read. A colleague's later edit is behind this dialog, so a second try must not remove it.
  const [version] = useState(template.version ?? 0);
  const original = originalOf(shelf, template);
  async function remove(): Promise<void> {
    const body = { scope, agent_email: shelf.agentEmail, template_id: template.template_id, version };
    if ((await removeTemplate(keyed(body))).error) return;
    await navigate(original ? templatePath(shelf, original) : listPath(shelf), { replace: true });
  }
  return (
    <FormDialog
      title={original ? `Restore the original of “${template.name}”?` : `Remove “${template.name}”?`}
      dismiss="Keep it"
      button={original ? 'Restore Original' : 'Remove Template'}
      danger
      busy={isLoading}
      problem={error && describeWriteFailure(failureOf(error))}
      onSubmit={remove}
      onClose={onClose}
    >
      <p>
        {original
          ? `${capitalized(VERSION_NAMES[scope])} is removed, and ${VERSION_NAMES[original.scope]} takes its place.`
          : 'It will no longer be offered, and plans that have it will bring no draft of it.'}{' '}
        This cannot be undone. Messages that were sent stay as they are.
      </p>
    </FormDialog>
  );
}
