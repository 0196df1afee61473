import { Button } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Notice } from '#web/shared/ui/notice.tsx';
import classes from './second-factor.module.css';

export function RecoveryCodes({ codes, onSaved }: { codes: string[]; onSaved(): void }): ReactNode {
  const clipboard = useClipboard();
  const text = `${codes.join('\n')}\n`;
  return (
    <>
      <Notice kind="warning">
        Save these recovery codes away from your phone. They are shown only now. If you lose the phone, each
        lets you log in once.
      </Notice>
      <ul className={classes.codes} aria-label="Recovery codes">
        {codes.map((code) => (
          <li key={code}>{code}</li>
        ))}
      </ul>
      {clipboard.error && (
        <Notice kind="error">This browser would not copy them. Download them instead.</Notice>
      )}
      <div className={classes.buttons}>
        <Button variant="default" onClick={() => clipboard.copy(text)}>
          {clipboard.copied ? 'Copied' : 'Copy'}
        </Button>
        <Button
          variant="default"
          component="a"
          href={`data:text/plain,${encodeURIComponent(text)}`}
          download="closing-countdown-recovery-codes.txt"
        >
          Download
        </Button>
        <Button onClick={onSaved}>I have saved them</Button>
      </div>
    </>
  );
}
