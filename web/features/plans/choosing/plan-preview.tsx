import type { ReactNode } from 'react';
import { useFormState } from 'react-hook-form';
import { daysBetween } from '#domain/calendar/dates.ts';
import { dateWarning } from '#domain/contract/schedule/key-dates.ts';
import { Notice } from '#web/ui/notice.tsx';
import { Panel } from '#web/ui/panel.tsx';
import { count } from '../../contracts/wording.ts';
import classes from '../plans.module.css';
import { useFocusOnMistake } from '../use-focus-on-mistake.ts';
import { CONTRACT_GOVERNS } from '../wording.ts';
import { PreviewRow } from './preview-row.tsx';
import type { PlanChoice } from './use-plan-choice.ts';

export function PlanPreview({ choice }: { choice: PlanChoice }): ReactNode {
  const { submitCount } = useFormState();
  useFocusOnMistake(submitCount);
  const { plan, steps, dates, problems, termOf } = choice;
  const kept = steps.filter((step) => termOf(step).way !== 'omit');
  const outside = choice.scheduled.filter(({ dueDate }) => dates && dateWarning(dueDate, dates)).length;

  return (
    <Panel
      title="Timeline Preview"
      aside={
        dates
          ? `${count(daysBetween(dates.acceptance, dates.closing), 'day')} in escrow`
          : 'Enter both dates to fill it in'
      }
      flush
    >
      <div className={classes.strip}>
        <p className={classes.basis}>{CONTRACT_GOVERNS}</p>
        {outside > 0 && (
          <Notice kind="warning">
            This escrow is too short for {count(outside, 'step')}. Enter the contract's own days, or leave out
            what does not apply.
          </Notice>
        )}
      </div>
      <ol className={classes.steps}>
        {steps.map((step) => {
          const { way, days, date } = termOf(step);
          // A blank is not a mistake until the contract is sent with it.
          const isEmpty = (way === 'date' ? date : days) === '';
          return (
            <PreviewRow
              key={`${plan.id} ${step.id}`}
              choice={choice}
              step={step}
              number={kept.indexOf(step) + 1 || undefined}
              error={submitCount > 0 || !isEmpty ? problems.get(step.id) : undefined}
            />
          );
        })}
      </ol>
    </Panel>
  );
}
