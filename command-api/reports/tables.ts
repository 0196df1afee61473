import type { Instant } from '#domain/calendar/dates.ts';
import type { Period } from '#domain/reports/figures.ts';
import type { Figure, Report, Spread } from '#domain/reports/report.ts';
import type { Cell } from '../http/csv.ts';

const percent = (share: number | null): Cell => (share === null ? null : Math.round(share * 1000) / 10);

export function reportTable(report: Report, knownAt: Instant, { from, to }: Period): Cell[][] {
  const figures = (section: string, all: Figure[]): Cell[][] =>
    all.map(({ label, count, volume }) => [section, label, count, volume, null, null]);
  const spread = (section: string, { median, average, bands }: Spread): Cell[][] => [
    [section, 'Median', null, null, median, null],
    [section, 'Average', null, null, average, null],
    ...figures(section, bands),
  ];
  return [
    ['Report', 'Figure', 'Count', 'Volume', 'Days', 'Percent'],
    ['Shown', `As known at ${knownAt}`, null, null, null, null],
    ['Shown', `Period from ${from ?? 'any day'} to ${to ?? 'any day'}`, null, null, null, null],
    ...figures('Summary', [report.pending, report.closed, report.cancelled]),
    ...figures('Closings ahead', report.closings_ahead),
    ...figures('Closed by month', report.closed_by_month),
    ...spread('Days from acceptance to closing', report.days_to_close),
    ['Fall-through', 'Rate', null, null, null, percent(report.fall_through.rate)],
    ...figures('Fall-through', report.fall_through.reasons),
    ...spread('How far closings slip', report.slip),
    ...report.steps.map(({ title, completed, on_time }) => [
      'On time by step',
      title,
      completed,
      null,
      null,
      percent(on_time / completed),
    ]),
  ];
}
