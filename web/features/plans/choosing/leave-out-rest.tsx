import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from '../plans.module.css';

/** With fewer blanks than this the button is hidden, and each blank is answered separately. */
const MANY = 8;

/** A button that leaves out all remaining blanks, for long forms such as Colorado's, where most rows stay empty. */
export function LeaveOutRest({ blanks, onClick }: { blanks: number; onClick(): void }): ReactNode {
  if (blanks < MANY) return null;
  return (
    <div className={classes.strip}>
      <p className={classes.basis}>Have you copied every date that the contract has?</p>
      <Button variant="default" onClick={onClick}>
        Leave out the {blanks} that are still blank
      </Button>
    </div>
  );
}
