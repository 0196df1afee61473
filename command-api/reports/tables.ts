import type { AgentFigures } from '#domain/reports/agents.ts';
import type { Counting } from '#domain/reports/figures.ts';
import type { Report, Spread } from '#domain/reports/report.ts';
import type { StepTotal } from '#domain/reports/steps.ts';
import { type Figure, type ReviewFigure, shareOf } from '#domain/reports/tally.ts';
import type { Cell } from '../http/csv.ts';

type Values = Partial<Record<'count' | 'volume' | 'days' | 'share', number | null>>;

const HEADINGS = ['Report', 'Figure', 'Count', 'Volume', 'Days', 'Percent'];

export function row(section: string, label: string, values: Values = {}): Cell[] {
  const { count = null, volume = null, days = null, share = null } = values;
  return [section, label, count, volume, days, share === null ? null : Math.round(share * 1000) / 10];
}

const figures = (section: string, all: Figure[]): Cell[][] =>
  all.map((figure) => row(section, figure.label, figure));

/** These rows count documents, as those of steps count steps. */
const documents = (section: string, all: ReviewFigure[], whole: ReviewFigure): Cell[][] =>
  all.map(({ label, documents: count }) =>
    row(section, `Documents: ${label.toLowerCase()}`, { count, share: shareOf(count, whole.documents) }),
  );

const middle = (section: string, { median, average }: Spread): Cell[][] => [
  row(section, 'Median', { days: median }),
  row(section, 'Average', { days: average }),
];

const spread = (section: string, days: Spread): Cell[][] => [
  ...middle(section, days),
  ...figures(section, days.bands),
];

const onTime = ({ completed, on_time }: StepTotal): Values => ({
  count: completed,
  share: shareOf(on_time, completed),
});

function agentRows(agent: AgentFigures): Cell[][] {
  const section = `Agent ${agent.agent_email}`;
  return [
    ...figures(section, [agent.pending, agent.closed, agent.cancelled]),
    row(section, 'Fall-through', { share: agent.fall_through_rate }),
    row(section, 'Median days to close', { days: agent.median_days_to_close }),
    row(section, 'Steps on time', onTime(agent.steps)),
    ...figures(section, [agent.incomplete]),
    ...documents(section, [agent.reviewed, agent.returned], agent.reviewed),
  ];
}

export function reportTable(report: Report, { at, from, to }: Counting): Cell[][] {
  const { review_times: times, files } = report;
  return [
    HEADINGS,
    row('Shown', `As known at ${at}`),
    row('Shown', `Period from ${from ?? 'any day'} to ${to ?? 'any day'}`),
    ...figures('Summary', [report.pending, report.closed, report.cancelled]),
    ...figures('Closings ahead', report.closings_ahead),
    ...figures('Closed by month', report.closed_by_month),
    ...spread('Days from acceptance to closing', report.days_to_close),
    row('Fall-through', 'Rate', { share: report.fall_through.rate }),
    ...figures('Fall-through', report.fall_through.reasons),
    ...spread('How far closings slip', report.slip),
    ...report.steps.map((step) => row('On time by step', step.title, onTime(step))),
    ...middle('Review times', times),
    ...documents(
      'Review times',
      [times.reviewed, ...times.bands, times.late, times.returned],
      times.reviewed,
    ),
    ...figures('Files waiting', [times.waiting, times.overdue]),
    ...figures('Incomplete files', [files.filed, files.incomplete, ...files.stages, files.empty]),
    ...report.agents.flatMap(agentRows),
  ];
}
