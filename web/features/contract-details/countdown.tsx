import type { ReactNode } from 'react';
import { type CalendarDate, daysBetween } from '#domain/calendar/dates.ts';
import { formatDay } from '#domain/calendar/format.ts';
import { isOverdue, progressOf } from '#domain/contract/progress.ts';
import type { ContractRecord } from '#domain/contract/record.ts';
import { formatDollars } from '#domain/money.ts';
import { TIME_ZONE_NAMES } from '#domain/places/time-zones.ts';
import { Day } from '#web/ui/day.tsx';
import { StatusBadge } from '../contracts/marks.tsx';
import { relativeDay } from '../contracts/wording.ts';
import classes from './countdown.module.css';
import { stateOf } from './step-state.ts';

interface CountdownProps {
  contract: ContractRecord;
  /** The date at the property. */
  today: CalendarDate;
}

function headline({ contract, today }: CountdownProps): [figure: string | number, caption: string] {
  if (contract.contract_status === 'Closed')
    return ['Closed', `on ${formatDay(contract.closed_on ?? contract.closing_date)}`];
  const days = daysBetween(today, contract.closing_date);
  if (days === 0) return ['Today', 'is closing day'];
  return [
    Math.abs(days),
    `${Math.abs(days) === 1 ? 'day' : 'days'} ${days > 0 ? 'to closing' : 'past the closing date'}`,
  ];
}

function Progress({ contract: { steps }, today }: CountdownProps): ReactNode {
  const { done, total, next } = progressOf(steps);
  const overdue = steps.filter((step) => isOverdue(step, today)).length;
  return (
    <div className={classes.progress}>
      <div>
        <p className={classes.eyebrow}>{next ? 'What is next' : 'Nothing is left to do'}</p>
        <p className={classes.next}>{next?.title ?? 'Every step is done.'}</p>
        {next && (
          <p data-late={next.due_date < today}>
            {next.due_date < today ? 'Was due' : 'Due'} {relativeDay(daysBetween(today, next.due_date))} ·{' '}
            {formatDay(next.due_date)}
          </p>
        )}
      </div>
      <div>
        <div className={classes.track} aria-hidden>
          {steps.map((step) => (
            <span key={step.step_id} data-state={stateOf(step, next, today)} />
          ))}
        </div>
        <p className={classes.tally}>
          <span>
            {done} of {total} steps done
          </span>
          {overdue > 0 && <span data-late>{overdue} overdue</span>}
        </p>
      </div>
    </div>
  );
}

export function Countdown({ contract, today }: CountdownProps): ReactNode {
  const [figure, caption] = headline({ contract, today });
  return (
    <section className={classes.countdown} aria-label="Countdown">
      <div className={classes.face}>
        <p className={classes.headline}>
          <strong data-word={typeof figure === 'string'}>{figure}</strong> {caption}
        </p>
        <Progress contract={contract} today={today} />
      </div>
      <dl className={classes.facts}>
        <div>
          <dt>Acceptance Date</dt>
          <dd>
            <Day date={contract.contract_acceptance_date} />
          </dd>
        </div>
        <div>
          <dt>Closing Date</dt>
          <dd>
            <Day date={contract.closing_date} />
          </dd>
        </div>
        {contract.sale_price !== null && (
          <div>
            <dt>Sale Price</dt>
            <dd>{formatDollars(contract.sale_price)}</dd>
          </div>
        )}
        <div>
          <dt>Status</dt>
          <dd>
            <StatusBadge status={contract.contract_status} />
          </dd>
        </div>
        <div>
          <dt>Time Zone</dt>
          <dd>{TIME_ZONE_NAMES[contract.time_zone]}</dd>
        </div>
      </dl>
    </section>
  );
}
