import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Dialog } from '#web/ui/dialog.tsx';
import classes from '../plans.module.css';
import type { Clash } from './merge-steps.ts';

export const MERGED =
  'Nothing was saved, because someone else saved first. Their changes are now shown with yours: please check them, and save again.';

interface ClashDialogProps<Value> {
  clashes: Clash<Value>[];
  /** Gives the clashes that are still open, and how the typing changes. */
  onSettle(open: Clash<Value>[], change: (value: Value) => Value): void;
}

const keepMine = <Value,>(value: Value): Value => value;

/** Asks about one clash at a time. Closing it keeps what was typed here. */
export function ClashDialog<Value>({
  clashes: [clash, ...rest],
  onSettle,
}: ClashDialogProps<Value>): ReactNode {
  if (!clash) return null;
  return (
    <Dialog
      title="You both changed this"
      onClose={() => onSettle([], keepMine)}
      dismiss={null}
      buttons={
        <>
          <Button variant="default" onClick={() => onSettle(rest, keepMine)}>
            Keep mine
          </Button>
          <Button variant="default" onClick={() => onSettle(rest, clash.takeTheirs)}>
            Take theirs
          </Button>
        </>
      }
    >
      <p aria-live="polite">While you were editing, someone else {clash.about}.</p>
      {rest.length > 0 && <p className={classes.basis}>{rest.length} more to go.</p>}
    </Dialog>
  );
}
