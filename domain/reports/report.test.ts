import { expect, test } from 'vitest';
import { reportOf } from './report.ts';

const deal = (status, dollars, more = {}) => ({
  agent_email: 'ann@example.com',
  status,
  sale_price_cents: dollars && dollars * 100,
  acceptance_date: '2026-11-01',
  first_closing_date: '2026-12-01',
  closing_date: '2026-12-01',
  closed_on: null,
  cancellation_counts_on: null,
  cancellation_reason: null,
  open_items: null,
  waiting_on: null,
  reviews: [],
  ...more,
});

const DEALS = [
  deal('Pending', 100, { closing_date: '2027-03-05' }),
  deal('Pending', null, { closing_date: '2027-03-31' }),
  deal('Closed', 200.5, { closed_on: '2026-11-30' }),
  deal('Closed', 300, { closed_on: '2026-12-01' }),
  deal('Closed', 400, { closed_on: '2027-02-01', closing_date: '2027-02-01' }),
  deal('Cancelled', 500, { cancellation_counts_on: '2026-11-10', cancellation_reason: 'inspection' }),
];

const brief = (figures) => figures.map(({ label, count, volume }) => [label, count, volume]);

test('the figures of six deals', () => {
  const report = reportOf(
    DEALS,
    [
      { agent_email: 'ann@example.com', title: 'A', completed: 2, on_time: 2 },
      { agent_email: 'ann@example.com', title: 'B', completed: 4, on_time: 1 },
    ],
    {},
  );
  expect(brief([report.pending, report.closed, report.cancelled])).toEqual([
    ['Pending', 2, 100],
    ['Closed', 3, 900.5],
    ['Cancelled', 1, 500],
  ]);
  expect(brief(report.closings_ahead)).toEqual([['Mar 2027', 2, 100]]);
  expect(brief(report.closed_by_month)).toEqual([
    ['Nov 2026', 1, 200.5],
    ['Dec 2026', 1, 300],
    ['Jan 2027', 0, 0],
    ['Feb 2027', 1, 400],
  ]);
  expect(report.days_to_close).toMatchObject({
    median: 30,
    average: 50.3,
    bands: [0, 2, 0, 0, 1].map((count) => ({ count })),
  });
  expect(report.slip).toMatchObject({
    median: 0,
    average: 20.3,
    bands: [1, 1, 0, 0, 1].map((count) => ({ count })),
  });
  expect(report.fall_through).toMatchObject({ rate: 0.25, reasons: [{ label: 'Inspection', count: 1 }] });
  expect(report.steps.map(({ title }) => title)).toEqual(['B', 'A']);
});

test('agents are compared by the same figures, with the largest closed volume first', () => {
  const bo = { agent_email: 'bo@example.com' };
  const { agents, steps, slip } = reportOf(
    [...DEALS, deal('Closed', 5000, { ...bo, closed_on: '2026-12-11' })],
    [
      { agent_email: 'ann@example.com', title: 'A', completed: 2, on_time: 2 },
      { ...bo, title: 'A', completed: 4, on_time: 1 },
    ],
    {},
  );
  expect(agents).toMatchObject([
    {
      ...bo,
      closed: { key: 'agent:bo@example.com:closed', count: 1, volume: 5000 },
      fall_through_rate: 0,
      median_days_to_close: 40,
      steps: { completed: 4, on_time: 1 },
    },
    { pending: { count: 2 }, closed: { count: 3 }, fall_through_rate: 0.25, median_days_to_close: 30 },
  ]);
  expect(steps).toMatchObject([{ title: 'A', completed: 6, on_time: 3 }]);
  expect(slip.late.count).toBe(2);
});

test('a period counts both of its ends, and leaves the pipeline alone', () => {
  const report = reportOf(DEALS, [], { from: '2026-11-30', to: '2026-12-01' });
  expect([
    report.pending.count,
    report.closed.count,
    report.cancelled.count,
    report.days_to_close.median,
  ]).toEqual([2, 2, 0, 29.5]);
});

test('with no deals there are no rates', () => {
  expect(reportOf([], [], {})).toMatchObject({
    closed_by_month: [],
    slip: { median: null },
    fall_through: { rate: null },
  });
});
