import { TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { ContractRecord } from '#domain/contracts/record.ts';
import type { Text } from '#domain/messages/merge/fill.ts';
import type { Addressee } from '#domain/messages/templates/template.ts';
import { describeWriteFailure, failureOf } from '#web/shared/api/failure.ts';
import { useFixedIdempotencyKey } from '#web/shared/api/idempotency.ts';
import { Choice } from '#web/shared/ui/choice.tsx';
import { FormDialog } from '#web/shared/ui/form-dialog.tsx';
import { useSaveTemplateMutation } from '../templates/api.ts';

interface SaveAsTemplateProps {
  contract: ContractRecord;
  message: Text;
  to: Addressee[];
  onSaved(templateId: string): void;
  onClose(): void;
}

export function SaveAsTemplate({ contract, message, to, onSaved, onClose }: SaveAsTemplateProps): ReactNode {
  const { agent_email, agent_name } = contract;
  const [name, setName] = useState('');
  const [scope, setScope] = useState<'person' | 'team'>('person');
  const [saveTemplate, { error, isLoading }] = useSaveTemplateMutation();
  const { keyed } = useFixedIdempotencyKey();

  async function save(): Promise<void> {
    const { subject, body } = message;
    const { data } = await saveTemplate(keyed({ name, subject, body, to, scope, agent_email }));
    if (!data) return;
    onSaved(data.template_id);
    onClose();
  }

  return (
    <FormDialog
      title="Save as template"
      button="Save template"
      busy={isLoading}
      problem={error && describeWriteFailure(failureOf(error))}
      onSubmit={save}
      onClose={onClose}
    >
      <p>
        It keeps the subject and the text as typed, for other contracts. Any name or date in them should be a
        merge field.
      </p>
      <TextInput label="Name" value={name} onChange={({ currentTarget }) => setName(currentTarget.value)} />
      <Choice
        label="Who can use it"
        data={[
          { value: 'person', label: 'Only me' },
          { value: 'team', label: `${agent_name ?? agent_email}'s team` },
        ]}
        value={scope}
        onChange={(next: typeof scope) => setScope(next)}
      />
    </FormDialog>
  );
}
