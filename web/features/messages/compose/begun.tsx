import type { ReactNode } from 'react';
import type { WriteMessage } from '#web/shared/contract/write-message.ts';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import classes from './compose.module.css';
import { placeOf, type Unsent } from './unsent.ts';
import type { Writing } from './use-unsent.ts';

const gistOf = ({ message }: Unsent): string =>
  (message.body.replace(/^\s*\{\{[^{}]*\}\}\s*$/gm, '').trim() || message.subject).slice(0, 100);

/** What was begun earlier on this contract, and not sent. */
export function Begun({ writing, onOpen }: { writing: Writing; onOpen: WriteMessage }): ReactNode {
  return (
    <>
      {writing.isResumed && (
        <p className={classes.begun}>
          <span>This is as you left it.</span>
          <QuietButton onClick={writing.startOver}>Discard and start again</QuietButton>
        </p>
      )}
      {writing.others.map((other) => (
        <p key={placeOf(other.start)} className={classes.begun}>
          <span>Also begun: {gistOf(other)}</span>
          <QuietButton aria-label={`Continue: ${gistOf(other)}`} onClick={() => onOpen(other.start)}>
            Continue
          </QuietButton>
        </p>
      ))}
    </>
  );
}
