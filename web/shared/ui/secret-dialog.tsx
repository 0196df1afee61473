import { Button, Textarea } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Dialog } from './dialog.tsx';
import { Notice } from './notice.tsx';
import classes from './record-list.module.css';

interface SecretDialogProps {
  /** What it is called, such as `key`. */
  noun: string;
  secret: string;
  onClose(): void;
}

/** Shows a secret that was just made, and will never be shown again. */
export function SecretDialog({ noun, secret, onClose }: SecretDialogProps): ReactNode {
  const clipboard = useClipboard({ timeout: 60_000 });
  return (
    <Dialog
      title={`Copy your ${noun} now`}
      dismiss="Done"
      onClose={onClose}
      buttons={<Button onClick={() => clipboard.copy(secret)}>Copy {noun}</Button>}
    >
      <p>It is shown only this once. Paste it into the program, and guard it like a password.</p>
      <Textarea
        label={`Your ${noun}`}
        classNames={{ input: classes.secret }}
        rows={3}
        value={secret}
        readOnly
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      {clipboard.copied && <Notice kind="success">The {noun} is copied.</Notice>}
      {clipboard.error && <Notice kind="info">It was not copied. Select it above, and copy it.</Notice>}
    </Dialog>
  );
}
