import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router-dom';
import { formatDollars } from '#domain/money.ts';
import type { Report, Spread } from '#domain/reports/report.ts';
import { count } from '#web/shared/contract/wording.ts';
import { AgentsPanel } from './agents-panel.tsx';
import { FigureChart } from './figure-chart.tsx';
import type { PathTo } from './figure-link.tsx';
import { Finding } from './finding.tsx';
import { ReasonsTable, StepsTable } from './rankings.tsx';
import classes from './reports.module.css';
import { IncompleteFilesPanel, ReviewTimesPanel, WaitingPanel } from './supervision-panels.tsx';
import { percent } from './wording.ts';

interface Props {
  report: Report;
  pathTo: PathTo;
}

function Totals({ report: { pending, closed, cancelled }, pathTo }: Props): ReactNode {
  return (
    <ul className={classes.totals} aria-label="Totals">
      {[pending, closed, cancelled].map(({ key, label, count: number, volume }) => (
        <li key={key}>
          <Link to={pathTo(key)}>
            <span>{label}</span> <strong>{number.toLocaleString('en-US')}</strong>{' '}
            <span>{formatDollars(volume)}</span>
          </Link>
        </li>
      ))}
    </ul>
  );
}

const NONE_CLOSED = 'Nothing closed in this period.';
const MEASURES = { volume: 'Volume', count: 'Count' } as const;

function ClosedByMonth({ report: { closed, closed_by_month }, pathTo }: Props): ReactNode {
  const [measure, setMeasure] = useState<keyof typeof MEASURES>('volume');
  const toggle = (['volume', 'count'] as const).map((each) => (
    <Button
      key={each}
      className="no-print"
      size="compact-sm"
      variant={each === measure ? 'light' : 'subtle'}
      color={each === measure ? 'teal' : 'gray'}
      aria-pressed={each === measure}
      onClick={() => setMeasure(each)}
    >
      {MEASURES[each]}
    </Button>
  ));
  return (
    <Finding
      title="Closed by Month"
      headline={formatDollars(closed.volume)}
      to={pathTo(closed.key)}
      about={`in ${count(closed.count, 'closing')}, by the day that each really closed.`}
      nothing={closed.count === 0 && NONE_CLOSED}
      aside={toggle}
    >
      <FigureChart heading="Month" figures={closed_by_month} measure={measure} pathTo={pathTo} />
    </Finding>
  );
}

const slipOf = (days: number): string =>
  days === 0 ? 'on the day' : `${count(Math.abs(days), 'day')} ${days < 0 ? 'early' : 'late'}`;

const hasMiddle = (spread: Spread): spread is Spread & { median: number; average: number } =>
  spread.median !== null;

export function ReportPanels({
  report,
  pathTo,
  nameOf,
}: Props & { nameOf(email: string): string }): ReactNode {
  const { pending, closed, cancelled, days_to_close: days, slip, fall_through, steps, all_steps } = report;
  const { agents, review_times: times, files } = report;
  const isSupervised = files.filed.count + times.reviewed.count + times.waiting.count > 0;
  const timed = slip.bands.reduce((total, band) => total + band.count, 0);
  return (
    <>
      <Totals report={report} pathTo={pathTo} />
      <ClosedByMonth report={report} pathTo={pathTo} />
      {agents.length > 1 && (
        <AgentsPanel agents={agents} isSupervised={isSupervised} nameOf={nameOf} pathTo={pathTo} />
      )}
      {isSupervised && (
        <div className={classes.pairs}>
          <div className={classes.stack}>
            <IncompleteFilesPanel files={files} pathTo={pathTo} />
            <WaitingPanel times={times} pathTo={pathTo} />
          </div>
          <ReviewTimesPanel times={times} pathTo={pathTo} />
        </div>
      )}
      <div className={classes.pairs}>
        <Finding
          title="Pipeline and Closings Ahead"
          headline={formatDollars(pending.volume)}
          to={pathTo(pending.key)}
          about={`in ${count(pending.count, 'pending contract')}, whatever the period.`}
          nothing={pending.count === 0 && 'Nothing is pending.'}
        >
          <FigureChart heading="Month" figures={report.closings_ahead} measure="count" pathTo={pathTo} />
        </Finding>
        <Finding
          title="Days from Acceptance to Closing"
          headline={hasMiddle(days) ? count(days.median, 'day') : ''}
          to={pathTo(closed.key)}
          about={`is the median. The average is ${days.average}.`}
          nothing={!hasMiddle(days) && NONE_CLOSED}
        >
          <FigureChart heading="Days" figures={days.bands} measure="count" banded pathTo={pathTo} />
        </Finding>
        <Finding
          title="Fall-through"
          headline={percent(fall_through.rate ?? 0)}
          to={pathTo(cancelled.key)}
          about={`were cancelled: ${cancelled.count} of the ${count(closed.count + cancelled.count, 'deal')} that ended.`}
          nothing={fall_through.rate === null && 'No deal closed or was cancelled in this period.'}
        >
          {cancelled.count > 0 && (
            <ReasonsTable reasons={fall_through.reasons} of={cancelled.count} pathTo={pathTo} />
          )}
        </Finding>
        <Finding
          title="How Far Closings Slip"
          headline={percent(slip.late.count / timed)}
          to={pathTo(slip.late.key)}
          about={
            hasMiddle(slip)
              ? `closed after the date first agreed. Median: ${slipOf(slip.median)}. Average: ${slipOf(slip.average)}.`
              : ''
          }
          nothing={
            !hasMiddle(slip) &&
            (closed.count === 0
              ? NONE_CLOSED
              : 'These closings were imported with one date each, which shows no slip.')
          }
        >
          <FigureChart heading="Closed" figures={slip.bands} measure="count" banded pathTo={pathTo} />
        </Finding>
      </div>
      <Finding
        title="On Time by Step"
        headline={percent(all_steps.on_time / all_steps.completed)}
        to={pathTo(all_steps.key)}
        about="of completed steps were done by their due date. The weakest come first."
        nothing={steps.length === 0 && 'No step was completed in this period.'}
      >
        <StepsTable steps={steps} pathTo={pathTo} />
      </Finding>
    </>
  );
}
