import { IconX } from '@tabler/icons-react';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { Link } from 'react-router-dom';
import { tabPath } from '#web/shared/contract/paths.ts';
import { type MessageStart, WriteMessageContext } from '#web/shared/contract/write-message.ts';
import { IconButton } from '#web/shared/ui/icon-button.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import { ComposeDialog } from './compose-dialog.tsx';
import classes from './outcome.module.css';

const SHOWN_MS = 12_000;

/** Gives a page the composer, which its parts open with `useWriteMessage`, and says what became of the message. */
export function ComposeProvider({ children }: { children: ReactNode }): ReactNode {
  const [start, setStart] = useState<MessageStart>();
  const [outcome, setOutcome] = useState<{ start: MessageStart; sent?: string }>();
  const write = useCallback((next: MessageStart) => {
    setOutcome(undefined);
    setStart(next);
  }, []);
  useEffect(() => {
    if (!outcome) return undefined;
    const timer = setTimeout(() => setOutcome(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  return (
    <WriteMessageContext value={write}>
      {children}
      {start && (
        <ComposeDialog
          start={start}
          onClose={(kept) => {
            setStart(undefined);
            setOutcome(kept && { start: kept });
          }}
          onSent={(sent) => setOutcome({ start, sent })}
        />
      )}
      <div className={`${classes.outcome} no-print`} aria-live="polite">
        {outcome && (
          <div>
            <p>{outcome.sent ?? 'Your unsent message is kept in this tab.'}</p>
            {outcome.sent ? (
              <QuietButton
                component={Link}
                to={tabPath(outcome.start, 'messages')}
                onClick={() => setOutcome(undefined)}
              >
                See it
              </QuietButton>
            ) : (
              <QuietButton onClick={() => write(outcome.start)}>Continue</QuietButton>
            )}
            <IconButton icon={IconX} label="Hide this notice" onClick={() => setOutcome(undefined)} />
          </div>
        )}
      </div>
    </WriteMessageContext>
  );
}
