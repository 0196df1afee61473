import { TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { describeWriteFailure, failureOf } from '#web/shared/api/failure.ts';
import { useIdempotency } from '#web/shared/api/idempotency.ts';
import { Choice, optionsOf } from '#web/shared/ui/choice.tsx';
import { FormDialog } from '#web/shared/ui/form-dialog.tsx';
import { SecretDialog } from '#web/shared/ui/secret-dialog.tsx';
import { useAddWebhookMutation } from './api.ts';
import { TypesField, USUAL_TYPES } from './types-field.tsx';

interface NewWebhookDialogProps {
  /** The name of the brokerage whose broker the user is. */
  brokerage: string | undefined;
  onClose(): void;
}

export function NewWebhookDialog({ brokerage, onClose }: NewWebhookDialogProps): ReactNode {
  const keyed = useIdempotency();
  const [add, { data, error, isLoading }] = useAddWebhookMutation();
  const [url, setUrl] = useState('');
  const [types, setTypes] = useState<string[] | null>(USUAL_TYPES);
  const [owner, setOwner] = useState<'person' | 'brokerage'>(brokerage ? 'brokerage' : 'person');
  if (data) return <SecretDialog noun="signing secret" secret={data.secret} onClose={onClose} />;
  const failure = error && failureOf(error);
  return (
    <FormDialog
      title="New webhook"
      button="Add webhook"
      busy={isLoading}
      problem={failure && describeWriteFailure(failure)}
      onSubmit={() => add(keyed({ url, types, brokerage: owner === 'brokerage' }))}
      onClose={onClose}
    >
      <TextInput
        label="Address"
        type="url"
        description="The other program gives you this. It starts with https://"
        value={url}
        error={Boolean(failure?.fields.url)}
        onChange={({ currentTarget }) => setUrl(currentTarget.value)}
      />
      {brokerage && (
        <Choice<typeof owner>
          label="Belongs to"
          description={
            owner === 'brokerage'
              ? "It gets only the office's files. Every broker can manage it."
              : 'It gets all that you work on or supervise.'
          }
          data={optionsOf({ person: 'Me', brokerage })}
          value={owner}
          onChange={setOwner}
        />
      )}
      <TypesField value={types} onChange={setTypes} />
    </FormDialog>
  );
}
