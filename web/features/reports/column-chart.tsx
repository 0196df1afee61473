import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, LabelList, Tooltip, XAxis, YAxis } from 'recharts';
import { formatDollars } from '#domain/money.ts';
import type { Figure } from '#domain/reports/tally.ts';
import { count } from '#web/shared/contract/wording.ts';
import classes from './reports.module.css';
import { roughDollars } from './wording.ts';

export interface ColumnChartProps {
  figures: Figure[];
  measure: 'count' | 'volume';
  /** If true, every column keeps its label, wrapped. Otherwise, as for months, labels that do not fit are dropped. */
  banded?: boolean;
  onOpen(key: string): void;
}

const AXIS = { tickLine: false, axisLine: false, tick: { fill: 'var(--muted)', fontSize: 12 } };
const WRAPPED = { ...AXIS.tick, width: 54, lineHeight: '1.25em', style: { fontSize: '12px' } };
const MAX_LABELLED = 13;

export default function ColumnChart({ figures, measure, banded, onOpen }: ColumnChartProps): ReactNode {
  const format = (value: unknown): string =>
    measure === 'volume' ? roughDollars(Number(value)) : String(value);
  // Leaves out the figure's `key`: Recharts spreads a row's fields as props, and React reserves that name.
  const data = figures.map((figure) => ({ label: figure.label, value: figure[measure] }));
  const isLabelled = figures.length <= (measure === 'volume' ? 5 : MAX_LABELLED);

  function tip(label: unknown): ReactNode {
    const figure = figures.find((each) => each.label === label);
    return (
      figure && (
        <div className={classes.tip}>
          <strong>{figure.label}</strong>
          {count(figure.count, 'contract')}, {formatDollars(figure.volume)}
        </div>
      )
    );
  }

  return (
    <BarChart
      responsive
      width="100%"
      height="100%"
      data={data}
      margin={{ top: 22, right: 0, bottom: 0, left: 0 }}
      barCategoryGap="16%"
      accessibilityLayer={false}
    >
      {!isLabelled && <CartesianGrid vertical={false} stroke="var(--line)" />}
      <XAxis
        {...AXIS}
        dataKey="label"
        tick={banded ? WRAPPED : AXIS.tick}
        axisLine={{ stroke: 'var(--line-strong)' }}
        interval={banded ? 0 : 'equidistantPreserveStart'}
        minTickGap={16}
        height={40}
      />
      <YAxis
        {...AXIS}
        hide={isLabelled}
        width={measure === 'volume' ? 56 : 32}
        domain={[0, isLabelled ? 'dataMax' : 'auto']}
        niceTicks="snap125"
        allowDecimals={false}
        tickFormatter={format}
      />
      <Tooltip
        cursor={{ fill: 'var(--sunken)' }}
        isAnimationActive={false}
        content={({ label }) => tip(label)}
      />
      <Bar
        dataKey="value"
        fill="var(--accent)"
        radius={[4, 4, 0, 0]}
        maxBarSize={72}
        cursor="pointer"
        isAnimationActive={false}
        onClick={({ payload }) => {
          const figure = figures.find(({ label }) => label === payload.label);
          if (figure) onOpen(figure.key);
        }}
      >
        {isLabelled && (
          <LabelList
            dataKey="value"
            position="top"
            formatter={format}
            fill="var(--ink)"
            fontSize={13}
            fontWeight={560}
          />
        )}
      </Bar>
    </BarChart>
  );
}
