import { TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { describeWriteFailure, failureOf } from '#web/shared/api/failure.ts';
import { useIdempotency } from '#web/shared/api/idempotency.ts';
import { Choice, optionsOf } from '#web/shared/ui/choice.tsx';
import { FormDialog } from '#web/shared/ui/form-dialog.tsx';
import { SecretDialog } from '#web/shared/ui/secret-dialog.tsx';
import { type NewKey, useMakeKeyMutation } from './api.ts';
import { SCOPE_LABELS } from './wording.ts';

interface NewKeyDialogProps {
  /** The name of the brokerage whose broker the user is. */
  brokerage: string | undefined;
  onClose(): void;
}

export function NewKeyDialog({ brokerage, onClose }: NewKeyDialogProps): ReactNode {
  const keyed = useIdempotency();
  const [makeKey, { data, error, isLoading }] = useMakeKeyMutation();
  const [draft, setDraft] = useState<NewKey>({ name: '', scope: 'read', brokerage: Boolean(brokerage) });
  if (data) return <SecretDialog noun="key" secret={data.key} onClose={onClose} />;
  const failure = error && failureOf(error);
  return (
    <FormDialog
      title="New key"
      button="Make key"
      busy={isLoading}
      problem={failure && !failure.fields.name ? describeWriteFailure(failure) : undefined}
      onSubmit={() => makeKey(keyed(draft))}
      onClose={onClose}
    >
      <TextInput
        label="Name"
        description="The program that will use it. History shows this name beside its changes."
        value={draft.name}
        error={failure?.fields.name}
        onChange={({ currentTarget }) => setDraft({ ...draft, name: currentTarget.value })}
      />
      {brokerage && (
        <Choice
          label="Belongs to"
          description={
            draft.brokerage
              ? "It has a broker's rights on the office's files, and no others. Every broker can revoke it."
              : 'It acts as you, on all that you can reach.'
          }
          data={optionsOf({ person: 'Me', brokerage })}
          value={draft.brokerage ? 'brokerage' : 'person'}
          onChange={(owner) => setDraft({ ...draft, brokerage: owner === 'brokerage' })}
        />
      )}
      <Choice
        label="Access"
        description="No key can manage keys, teams, billing or sign-in."
        data={optionsOf(SCOPE_LABELS)}
        value={draft.scope}
        onChange={(scope) => setDraft({ ...draft, scope })}
      />
    </FormDialog>
  );
}
