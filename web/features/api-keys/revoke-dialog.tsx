import type { ReactNode } from 'react';
import type { KeyReply } from '#command-api/api-keys/schemas.ts';
import { describeWriteFailure, failureOf } from '#web/shared/api/failure.ts';
import { useIdempotency } from '#web/shared/api/idempotency.ts';
import { FormDialog } from '#web/shared/ui/form-dialog.tsx';
import classes from '#web/shared/ui/record-list.module.css';
import { useRevokeKeyMutation } from './api.ts';

interface RevokeDialogProps {
  apiKey: KeyReply;
  onRevoked(): void;
  onClose(): void;
}

export function RevokeDialog({ apiKey: { key_id, name }, onRevoked, onClose }: RevokeDialogProps): ReactNode {
  const keyed = useIdempotency();
  const [revokeKey, { isLoading, error }] = useRevokeKeyMutation();

  async function revoke(): Promise<void> {
    if ((await revokeKey(keyed({ key_id }))).error) return;
    onRevoked();
    onClose();
  }

  return (
    <FormDialog
      title="Revoke this key?"
      button="Revoke"
      danger
      busy={isLoading}
      problem={error && describeWriteFailure(failureOf(error))}
      onSubmit={revoke}
      onClose={onClose}
    >
      <p>
        Whatever uses <strong className={classes.name}>{name}</strong> loses its access at once. The changes
        that it made stay. This cannot be undone.
      </p>
    </FormDialog>
  );
}
