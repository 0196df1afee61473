import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router-dom';
import type { StepRate } from '#domain/reports/steps.ts';
import type { Figure } from '#domain/reports/tally.ts';
import type { PathTo } from './figure-link.tsx';
import classes from './reports.module.css';
import { percent, roughDollars } from './wording.ts';

// Long labels read best as rows, so these two charts are tables with a bar in each row.

export function Share({ share }: { share: number }): ReactNode {
  return (
    <span className={classes.share}>
      <span className={classes.track} aria-hidden>
        <span style={{ width: `${share * 100}%` }} />
      </span>
      {percent(share)}
    </span>
  );
}

export function ReasonsTable({
  reasons,
  of,
  pathTo,
}: {
  reasons: Figure[];
  of: number;
  pathTo: PathTo;
}): ReactNode {
  return (
    <table className={classes.figures}>
      <thead>
        <tr>
          <th scope="col">Reason</th>
          <th scope="col">Share</th>
          <th scope="col">Deals</th>
          <th scope="col">Volume</th>
        </tr>
      </thead>
      <tbody>
        {reasons.map(({ key, label, count, volume }) => (
          <tr key={key}>
            <th scope="row">
              <Link to={pathTo(key)}>{label}</Link>
            </th>
            <td>
              <Share share={count / of} />
            </td>
            <td>{count}</td>
            <td>{roughDollars(volume)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const SHOWN_AT_FIRST = 12;

export function StepsTable({ steps, pathTo }: { steps: StepRate[]; pathTo: PathTo }): ReactNode {
  const [all, setAll] = useState(false);
  return (
    <>
      <table className={classes.figures}>
        <thead>
          <tr>
            <th scope="col">Step</th>
            <th scope="col">On Time</th>
            <th scope="col">Done</th>
            <th scope="col">Late</th>
          </tr>
        </thead>
        <tbody>
          {(all ? steps : steps.slice(0, SHOWN_AT_FIRST)).map(
            ({ key, late_key, title, completed, on_time }) => (
              <tr key={key}>
                <th scope="row">
                  <Link to={pathTo(key)}>{title}</Link>
                </th>
                <td>
                  <Share share={on_time / completed} />
                </td>
                <td>{completed}</td>
                <td>
                  {on_time < completed ? (
                    <Link to={pathTo(late_key)} aria-label={`${completed - on_time} late: ${title}`}>
                      {completed - on_time}
                    </Link>
                  ) : (
                    0
                  )}
                </td>
              </tr>
            ),
          )}
        </tbody>
      </table>
      {steps.length > SHOWN_AT_FIRST && (
        <Button className="no-print" variant="default" onClick={() => setAll(!all)}>
          {all ? 'Show fewer' : `Show all ${steps.length} steps`}
        </Button>
      )}
    </>
  );
}
