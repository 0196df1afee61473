import { Textarea, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { ItemRecord, ReviewedDocument } from '#domain/reviews/record.ts';
import { FormDialog } from '#web/shared/ui/form-dialog.tsx';
import type { Rulings } from '../api.ts';
import { useRuling } from '../use-ruling.ts';

export type Act =
  | { kind: 'waive'; item: ItemRecord }
  | { kind: 'request'; item?: ItemRecord }
  | { kind: 'approved' | 'returned'; document: ReviewedDocument; item_ids: string[] }
  | { kind: 'hold' | 'lift' };

interface Asking {
  title: string;
  effect: string;
  label?: string;
  button: string;
  path: keyof Rulings;
  body: Rulings[keyof Rulings];
}

function askingOf(act: Act, contract_id: string, reason: string, name: string): Asking {
  switch (act.kind) {
    case 'waive':
      return {
        title: `Waive ${act.item.name}`,
        effect: 'This file will be complete without it. Your reason goes into its history.',
        button: 'Waive',
        path: 'checklist/waive',
        body: { contract_id, item_id: act.item.item_id, reason },
      };
    case 'request':
      return {
        title: `Ask for ${act.item?.name ?? 'a document'}`,
        effect: "The agent's team gets your words by mail, and sees them on Today until the document is in.",
        button: 'Ask the team',
        path: 'checklist/request',
        body: { contract_id, ...(act.item ? { item_id: act.item.item_id } : { name }), reason },
      };
    case 'hold':
      return {
        title: 'Put this file on hold',
        effect:
          "Until a broker lifts the hold, nobody can delete or release the file, and only a broker can withdraw its documents. The agent's team sees your reason.",
        button: 'Put on hold',
        path: 'hold',
        body: { contract_id, reason },
      };
    case 'lift':
      return {
        title: 'Lift the hold',
        effect: 'The file can be deleted or released again. Approved documents stay locked.',
        button: 'Lift the hold',
        path: 'hold/lift',
        body: { contract_id, reason },
      };
    default: {
      const { document_id, version, state } = act.document;
      const verb = act.kind === 'approved' ? 'Approve' : 'Return';
      const was = { state, item_ids: act.item_ids };
      return {
        title: `${verb} ${act.document.name}`,
        effect:
          "This replaces the earlier decision, which stays in the history. The agent's team gets your note by mail.",
        label: act.kind === 'approved' ? 'Note (optional)' : 'What must be mended',
        button: verb,
        path: 'document/review',
        body: { contract_id, document_id, version, decision: act.kind, note: reason, was },
      };
    }
  }
}

interface RulingDialogProps {
  contractId: string;
  act: Act;
  onClose(): void;
}

export function RulingDialog({ contractId, act, onClose }: RulingDialogProps): ReactNode {
  const [reason, setReason] = useState('');
  const [name, setName] = useState('');
  const { title, effect, label = 'Reason', button, path, body } = askingOf(act, contractId, reason, name);
  const { dispatch, busy, problem } = useRuling(path);
  return (
    <FormDialog
      title={title}
      button={button}
      busy={busy}
      problem={problem}
      onSubmit={async () => (await dispatch(body)) && onClose()}
      onClose={onClose}
    >
      <p>{effect}</p>
      {act.kind === 'request' && !act.item && (
        <TextInput
          label="Document name"
          value={name}
          onChange={(event) => setName(event.currentTarget.value)}
        />
      )}
      <Textarea label={label} value={reason} onChange={(event) => setReason(event.currentTarget.value)} />
    </FormDialog>
  );
}
