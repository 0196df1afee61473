import { IconLock } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { WallClock } from '#domain/calendar/wall-clock.ts';
import { progressOf } from '#domain/contract/progress.ts';
import type { ContractRecord, StepRecord } from '#domain/contract/record.ts';
import type { KeyDates } from '#domain/contract/schedule/key-dates.ts';
import { Day } from '#web/ui/day.tsx';
import { Panel } from '#web/ui/panel.tsx';
import table from '#web/ui/table.module.css';
import { DateWarning, StatusBadge, StepNumber, type StepState } from '../contracts/marks.tsx';
import { count } from '../contracts/wording.ts';
import { stateOf } from './step-state.ts';
import classes from './timeline.module.css';

function StepRow({ step, state, dates }: { step: StepRecord; state: StepState; dates: KeyDates }): ReactNode {
  return (
    <tr data-state={state}>
      <td className={classes.number}>
        <StepNumber number={step.step} state={state} />
      </td>
      <td className={classes.task}>{step.title}</td>
      <td>
        <Day date={step.due_date} />
        {state !== 'done' && <DateWarning date={step.due_date} dates={dates} />}
      </td>
      <td>
        <div className={classes.status}>
          <StatusBadge status={step.status} />
          {state === 'overdue' && <StatusBadge status="Overdue" />}
          {step.completed_on && step.completed_on !== step.due_date && (
            <span>
              on <Day date={step.completed_on} />
            </span>
          )}
        </div>
      </td>
      <td className={classes.comments} data-empty={!step.comments && !step.internal_note}>
        {step.comments || (!step.internal_note && '–')}
        {step.internal_note && (
          <p className={`${classes.note} no-print`}>
            <strong>
              <IconLock size={13} aria-hidden />
              Internal note
            </strong>
            {step.internal_note}
          </p>
        )}
      </td>
    </tr>
  );
}

export function Timeline({ contract, now }: { contract: ContractRecord; now: WallClock }): ReactNode {
  const { next, total } = progressOf(contract.steps);
  const dates = { acceptance: contract.contract_acceptance_date, closing: contract.closing_date };
  return (
    <Panel title="Workflow Timeline" aside={count(total, 'step')} flush>
      <table className={`${table.table} ${classes.timeline}`}>
        <thead>
          <tr>
            {['Step', 'Task', 'Due Date', 'Status', 'Comments'].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {contract.steps.map((step) => (
            <StepRow key={step.step_id} step={step} state={stateOf(step, next, now)} dates={dates} />
          ))}
        </tbody>
      </table>
    </Panel>
  );
}
