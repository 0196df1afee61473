import { lazy, type ReactNode, Suspense } from 'react';
import { useNavigate } from 'react-router-dom';
import { formatDollars } from '#domain/money.ts';
import type { ColumnChartProps } from './column-chart.tsx';
import { FigureLink, type PathTo } from './figure-link.tsx';
import classes from './reports.module.css';

const ColumnChart = lazy(() => import('./column-chart.tsx'));

interface FigureChartProps extends Omit<ColumnChartProps, 'onOpen'> {
  /** What each row is, such as `Month`. */
  heading: string;
  pathTo: PathTo;
}

/** A chart, and a table with the same figures and links for keyboard and screen reader users. */
export function FigureChart({ heading, pathTo, ...chart }: FigureChartProps): ReactNode {
  const navigate = useNavigate();
  return (
    <>
      <div className={classes.chart} aria-hidden>
        <Suspense>
          <ColumnChart {...chart} onOpen={(key) => navigate(pathTo(key))} />
        </Suspense>
      </div>
      <details className={classes.numbers}>
        <summary className="no-print">Show as a table</summary>
        <table className={classes.figures}>
          <thead>
            <tr>
              <th scope="col">{heading}</th>
              <th scope="col">Contracts</th>
              <th scope="col">Volume</th>
            </tr>
          </thead>
          <tbody>
            {chart.figures.map((figure) => (
              <tr key={figure.key}>
                <th scope="row">
                  <FigureLink figure={figure} pathTo={pathTo}>
                    {figure.label}
                  </FigureLink>
                </th>
                <td>{figure.count}</td>
                <td>{formatDollars(figure.volume)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </>
  );
}
