import type { ReactNode } from 'react';
import { RULES } from '#domain/plans/deadlines/rules.ts';
import type { PlanStep } from '#domain/plans/plan.ts';
import { Notice } from '#web/ui/notice.tsx';
import classes from './plans.module.css';

/** What no source confirmed about a step's days, or about its rule. */
export const doubtsAbout = ({ doubt, timing }: PlanStep): string[] =>
  [doubt, RULES[timing.rule].doubt].flatMap((each) => each || []);

/** Where a plan's days come from, and each unconfirmed point once, with the steps that it touches. */
export function PlanBasis({ basis, steps }: { basis: string; steps: readonly PlanStep[] }): ReactNode {
  const doubts = [...new Set(steps.flatMap(doubtsAbout))];
  const titlesOf = (doubt: string): string =>
    [...new Set(steps.filter((step) => doubtsAbout(step).includes(doubt)).map(({ title }) => title))].join(
      '; ',
    );
  return (
    <>
      {basis && <p className={classes.basis}>{basis}</p>}
      {doubts.length > 0 && (
        <Notice kind="info">
          <strong>Unconfirmed points</strong>
          <ul className={classes.doubts}>
            {doubts.map((doubt) => (
              <li key={doubt}>
                <b>{titlesOf(doubt)}.</b> {doubt}
              </li>
            ))}
          </ul>
        </Notice>
      )}
    </>
  );
}
