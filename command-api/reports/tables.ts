import type { AgentFigures } from '#domain/reports/agents.ts';
import type { Counting } from '#domain/reports/figures.ts';
import type { Report, Spread } from '#domain/reports/report.ts';
import type { StepTotal } from '#domain/reports/steps.ts';
import type { Figure } from '#domain/reports/tally.ts';
import type { Cell } from '../http/csv.ts';

type Values = Partial<Record<'count' | 'volume' | 'days' | 'share' | 'documents', number | null>>;

const HEADINGS = ['Report', 'Figure', 'Count', 'Volume', 'Days', 'Percent', 'Documents'];

export function row(section: string, label: string, values: Values = {}): Cell[] {
  const { count = null, volume = null, days = null, share = null, documents = null } = values;
  return [
    section,
    label,
    count,
    volume,
    days,
    share === null ? null : Math.round(share * 1000) / 10,
    documents,
  ];
}

const figures = (section: string, all: Figure[]): Cell[][] =>
  all.map((figure) => row(section, figure.label, figure));

const spread = (section: string, { median, average, bands }: Spread): Cell[][] => [
  row(section, 'Median', { days: median }),
  row(section, 'Average', { days: average }),
  ...figures(section, bands),
];

const onTime = ({ completed, on_time }: StepTotal): Values => ({
  count: completed,
  share: completed > 0 ? on_time / completed : null,
});

function agentRows(agent: AgentFigures): Cell[][] {
  const section = `Agent ${agent.agent_email}`;
  return [
    ...figures(section, [agent.pending, agent.closed, agent.cancelled]),
    row(section, 'Fall-through', { share: agent.fall_through_rate }),
    row(section, 'Median days to close', { days: agent.median_days_to_close }),
    row(section, 'Steps on time', onTime(agent.steps)),
    ...figures(section, [agent.incomplete, agent.reviewed, agent.returned]),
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
    ...spread('Review times', times),
    ...figures('Review times', [times.reviewed, times.late, times.returned, times.waiting, times.overdue]),
    ...figures('Incomplete files', [files.filed, files.incomplete, ...files.stages, files.empty]),
    ...report.agents.flatMap(agentRows),
  ];
}
