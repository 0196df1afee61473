import { Button, Textarea } from '@mantine/core';
import type { ReactNode } from 'react';
import { Notice } from '#web/shared/ui/notice.tsx';
import classes from './desk.module.css';

interface KeyButtonProps {
  shortcut: string;
  label: string;
  variant?: 'default' | 'filled';
  disabled?: boolean;
  onClick(): void;
}

/** The desk presses it for its key. */
export function KeyButton({ shortcut, label, variant = 'default', ...props }: KeyButtonProps): ReactNode {
  return (
    <Button variant={variant} aria-keyshortcuts={shortcut} {...props}>
      {label}
      <kbd className={classes.key} aria-hidden>
        {shortcut}
      </kbd>
    </Button>
  );
}

interface DecisionBarProps {
  /** Undefined until the broker begins a return. */
  note: string | undefined;
  onNote(note: string | undefined): void;
  canApprove: boolean;
  canReturn: boolean;
  problem: string | undefined;
  onDecide(decision: 'approved' | 'returned'): void;
}

export function DecisionBar({
  note,
  onNote,
  canApprove,
  canReturn,
  problem,
  onDecide,
}: DecisionBarProps): ReactNode {
  return (
    <div className={classes.decision}>
      {problem && <Notice kind="error">{problem}</Notice>}
      {note === undefined ? (
        <div className={classes.buttons}>
          <KeyButton shortcut="R" label="Return" disabled={!canReturn} onClick={() => onNote('')} />
          <KeyButton
            shortcut="A"
            label="Approve"
            variant="filled"
            disabled={!canApprove}
            onClick={() => onDecide('approved')}
          />
        </div>
      ) : (
        <>
          <Textarea
            label="What must be mended"
            description="The team gets it by mail. Enter sends, and Shift+Enter starts a line."
            rows={3}
            autoFocus
            value={note}
            onChange={(event) => onNote(event.currentTarget.value)}
            onKeyDown={(event) => {
              if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
              event.preventDefault();
              if (canReturn) onDecide('returned');
            }}
          />
          <div className={classes.buttons}>
            <Button variant="default" onClick={() => onNote(undefined)}>
              Cancel
            </Button>
            <Button color="red" disabled={!canReturn} onClick={() => onDecide('returned')}>
              Return to the team
            </Button>
          </div>
        </>
      )}
    </div>
  );
}
