import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router-dom';
import type { WebhookReply } from '#command-api/webhooks/schemas.ts';
import { FormDialog } from '#web/shared/ui/form-dialog.tsx';
import classes from '#web/shared/ui/record-list.module.css';
import { useWebhookCommand } from './api.ts';
import { TypesField } from './types-field.tsx';
import { hostOf } from './wording.tsx';

interface WebhookDialogProps {
  webhook: WebhookReply;
  onClose(): void;
}

export function TypesDialog({ webhook, onClose }: WebhookDialogProps): ReactNode {
  const [types, setTypes] = useState(webhook.types);
  const { dispatch, busy, problem } = useWebhookCommand('/webhooks');
  return (
    <FormDialog
      title="What it is sent"
      button="Save"
      busy={busy}
      problem={problem}
      onSubmit={async () => (await dispatch({ webhook_id: webhook.webhook_id, types })) && onClose()}
      onClose={onClose}
    >
      <TypesField value={types} onChange={setTypes} />
    </FormDialog>
  );
}

export function RemoveDialog({ webhook, onClose }: WebhookDialogProps): ReactNode {
  const navigate = useNavigate();
  const { dispatch, busy, problem } = useWebhookCommand('/webhooks/remove');
  return (
    <FormDialog
      title="Remove this webhook?"
      button="Remove"
      danger
      busy={busy}
      problem={problem}
      onSubmit={async () => (await dispatch({ webhook_id: webhook.webhook_id })) && navigate('/programs')}
      onClose={onClose}
    >
      <p>
        <strong className={classes.name}>{hostOf(webhook)}</strong> is sent nothing more, not even what is
        waiting. This cannot be undone.
      </p>
    </FormDialog>
  );
}
