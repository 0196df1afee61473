import type { ReactNode } from 'react';
import type { IncompleteFiles, ReviewTimes } from '#domain/reports/supervision.ts';
import type { Figure } from '#domain/reports/tally.ts';
import { count } from '#web/shared/contract/wording.ts';
import { FigureLink, type PathTo } from './figure-link.tsx';
import { Finding } from './finding.tsx';
import { Share } from './rankings.tsx';
import classes from './reports.module.css';
import { roughDollars } from './wording.ts';

interface TableProps<Row extends Figure> {
  headings: string[];
  rows: Row[];
  cellsOf(row: Row): ReactNode;
  pathTo: PathTo;
}

function FigureTable<Row extends Figure>({ headings, rows, cellsOf, pathTo }: TableProps<Row>): ReactNode {
  return (
    <table className={classes.figures}>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.key}>
            <th scope="row">
              <FigureLink figure={row} pathTo={pathTo}>
                {row.label}
              </FigureLink>
            </th>
            {cellsOf(row)}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function FilesTable({ heading, ...table }: { heading: string; rows: Figure[]; pathTo: PathTo }): ReactNode {
  const cellsOf = (row: Figure): ReactNode => (
    <>
      <td>{row.count}</td>
      <td>{roughDollars(row.volume)}</td>
    </>
  );
  return <FigureTable headings={[heading, 'Files', 'Volume']} cellsOf={cellsOf} {...table} />;
}

export function IncompleteFilesPanel({
  files,
  pathTo,
}: {
  files: IncompleteFiles;
  pathTo: PathTo;
}): ReactNode {
  const { filed, incomplete, stages, empty } = files;
  return (
    <Finding
      title="Incomplete Files"
      headline={count(incomplete.count, 'file')}
      to={pathTo(incomplete.key)}
      about={`of ${filed.count} ${incomplete.count === 1 ? 'has' : 'have'} an item that is neither approved nor waived, or a returned document.`}
      nothing={filed.count === 0 && 'No file is pending, and none ended in this period.'}
    >
      <FilesTable heading="Status" rows={stages} pathTo={pathTo} />
      {empty.count > 0 && <FilesTable heading="Not counted" rows={[empty]} pathTo={pathTo} />}
    </Finding>
  );
}

export function WaitingPanel({
  times: { waiting, overdue },
  pathTo,
}: {
  times: ReviewTimes;
  pathTo: PathTo;
}): ReactNode {
  return (
    <Finding
      title="Waiting for Review"
      headline={count(waiting.count, 'file')}
      to={pathTo(waiting.key)}
      about="with a document that no broker has decided on, whatever the period."
      nothing={waiting.count === 0 && 'No document is waiting.'}
    >
      <FilesTable heading="Of those" rows={[overdue]} pathTo={pathTo} />
    </Finding>
  );
}

export function ReviewTimesPanel({ times, pathTo }: { times: ReviewTimes; pathTo: PathTo }): ReactNode {
  const { median, average, reviewed, bands, late, returned } = times;
  return (
    <Finding
      title="Review Times"
      headline={count(median ?? 0, 'business day')}
      to={pathTo(reviewed.key)}
      about={`is the median wait of ${count(reviewed.documents, 'document')}. The average is ${average}.`}
      nothing={median === null && 'No document was reviewed in this period.'}
    >
      <FigureTable
        headings={['Wait', 'Share', 'Documents']}
        rows={[...bands, late, returned]}
        cellsOf={({ documents }) => (
          <>
            <td>
              <Share share={documents / reviewed.documents} />
            </td>
            <td>{documents}</td>
          </>
        )}
        pathTo={pathTo}
      />
    </Finding>
  );
}
