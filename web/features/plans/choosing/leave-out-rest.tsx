import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from '../plans.module.css';

/** With fewer blanks than this, each deserves its own answer. */
const MANY = 8;

/** For a form such as Colorado's, whose table has many rows that a contract leaves empty. */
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
