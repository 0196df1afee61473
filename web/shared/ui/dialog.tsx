import { Button } from '@mantine/core';
import { type ReactNode, useId } from 'react';
import classes from './dialog.module.css';
import { Notice } from './notice.tsx';
import { useModal } from './use-modal.ts';

interface DialogProps {
  title: string;
  onClose(): void;
  /** The label of the button that closes the dialog. Null hides the button. */
  dismiss?: string | null;
  buttons?: ReactNode;
  /** An error message, shown beside the buttons so that it is always in view. */
  problem?: string | undefined;
  /** Fills most of the window, and all of a phone's. Its content scrolls by itself. */
  large?: boolean;
  children: ReactNode;
}

/** A modal that is open while it is rendered. */
export function Dialog({
  title,
  onClose,
  dismiss = 'Close',
  buttons,
  problem,
  large,
  children,
}: DialogProps): ReactNode {
  const [dialog, id] = [useModal(), useId()];
  return (
    <dialog
      ref={dialog}
      className={classes.dialog}
      data-large={large}
      aria-labelledby={id}
      onCancel={onClose}
    >
      <h2 id={id}>{title}</h2>
      {children}
      <div className={classes.buttons}>
        {problem && (
          <div className={classes.problem}>
            <Notice kind="error">{problem}</Notice>
          </div>
        )}
        {dismiss && (
          <Button variant="default" onClick={() => onClose()}>
            {dismiss}
          </Button>
        )}
        {buttons}
      </div>
    </dialog>
  );
}
