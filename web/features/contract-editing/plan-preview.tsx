import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { daysBetween } from '#domain/calendar/dates.ts';
import { schedulePlan, stepsFor } from '#domain/contract/schedule/schedule-plan.ts';
import { DEFAULT_PLAN } from '#domain/plans/default-plan.ts';
import { Day } from '#web/ui/day.tsx';
import { Panel } from '#web/ui/panel.tsx';
import { DateWarning, StepNumber } from '../contracts/marks.tsx';
import { count } from '../contracts/wording.ts';
import classes from './editing.module.css';
import { keyDatesOf, type Values } from './values.ts';

export function PlanPreview(): ReactNode {
  const [acceptance, closing] = useWatch<Values>({ name: ['contract_acceptance_date', 'closing_date'] });
  const dates = keyDatesOf(acceptance, closing);
  const scheduled = dates ? schedulePlan(DEFAULT_PLAN, dates).steps : [];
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
      <ol className={classes.preview}>
        {stepsFor(DEFAULT_PLAN, {}).map(({ id, title }, index) => {
          const date = scheduled[index]?.dueDate;
          return (
            <li key={id}>
              <StepNumber number={index + 1} />
              <div>
                {title}
                {date && dates && <DateWarning date={date} dates={dates} />}
              </div>
              {date && <Day date={date} />}
            </li>
          );
        })}
      </ol>
    </Panel>
  );
}
