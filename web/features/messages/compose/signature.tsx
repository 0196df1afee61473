import type { ReactNode } from 'react';
import { Dialog } from '#web/shared/ui/dialog.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import { useSignatureQuery } from '../signature/api.ts';
import { SignatureEditor } from '../signature/signature-panel.tsx';
import classes from './compose.module.css';

export function SignatureLine({ onChange }: { onChange(): void }): ReactNode {
  const { data } = useSignatureQuery();
  const signature = data && (data.signature ?? data.default);
  return (
    <p className={classes.signature}>
      <span>
        {signature ? `Signed: ${signature.split(/\n+/).join(' · ')}` : data && 'You have no signature'}
      </span>
      <QuietButton onClick={onChange}>Change signature</QuietButton>
    </p>
  );
}

export function SignatureDialog({ onClose }: { onClose(): void }): ReactNode {
  return (
    <Dialog title="Signature" onClose={onClose}>
      <p>It ends all of your messages, on every contract.</p>
      <SignatureEditor />
    </Dialog>
  );
}
