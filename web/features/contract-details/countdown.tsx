import type { ReactNode } from 'react';
import { daysBetween } from '#domain/calendar/dates.ts';
import { formatDay } from '#domain/calendar/format.ts';
import type { WallClock } from '#domain/calendar/wall-clock.ts';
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
  /** The clock at the property. */
  now: WallClock;
}

function headline({ contract, now }: CountdownProps): [figure: string | number, caption: string] {
  if (contract.contract_status === 'Closed')
    return ['Closed', `on ${formatDay(contract.closed_on ?? contract.closing_date)}`];
  const days = daysBetween(now.date, contract.closing_date);
  if (days === 0) return ['Today', 'is closing day'];
  return [
    Math.abs(days),
    `${Math.abs(days) === 1 ? 'day' : 'days'} ${days > 0 ? 'to closing' : 'past the closing date'}`,
  ];
}

function Progress({ contract: { steps }, now }: CountdownProps): ReactNode {
  const { done, total, next } = progressOf(steps);
  const overdue = steps.filter((step) => isOverdue(step, now)).length;
  return (
    <div className={classes.progress}>
      <div>
        <p className={classes.eyebrow}>{next ? 'What is next' : 'Nothing is left to do'}</p>
        <p className={classes.next}>{next?.title ?? 'Every step is done.'}</p>
        {next && (
          <p data-late={isOverdue(next, now)}>
            {isOverdue(next, now) ? 'Was due' : 'Due'} {relativeDay(daysBetween(now.date, next.due_date))} ·{' '}
            {formatDay(next.due_date)}
          </p>
        )}
      </div>
      <div>
        <div className={classes.track} aria-hidden>
          {steps.map((step) => (
            <span key={step.step_id} data-state={stateOf(step, next, now)} />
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

export function Countdown({ contract, now }: CountdownProps): ReactNode {
  const [figure, caption] = headline({ contract, now });
  return (
    <section className={classes.countdown} aria-label="Countdown">
      <div className={classes.face}>
        <p className={classes.headline}>
          <strong data-word={typeof figure === 'string'}>{figure}</strong> {caption}
        </p>
        <Progress contract={contract} now={now} />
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
