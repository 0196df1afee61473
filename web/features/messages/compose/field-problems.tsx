import type { ReactNode } from 'react';
import classes from './compose.module.css';

const SHOWN = 4;

/** What is wrong with a field. With many readers it could be said dozens of times, so the rest is counted. */
export function FieldProblems({ problems }: { problems: readonly string[] }): ReactNode {
  return (
    <span className={classes.problems}>
      {problems.slice(0, SHOWN).map((problem) => (
        <span key={problem}>{problem}</span>
      ))}
      {problems.length > SHOWN && <span>And {problems.length - SHOWN} more</span>}
    </span>
  );
}
