import { expect, test } from 'vitest';
import { periodsAround } from './periods.ts';

test.each([
  ['2027-12-31', '2027-01-01', '2027-12-31'],
  ['2028-02-29', '2027-03-01', '2028-02-29'],
  ['2027-01-31', '2026-02-01', '2027-01-31'],
])('the last 12 months on %s are whole months', (day, from, to) => {
  expect(periodsAround(day)).toContainEqual({ label: 'Last 12 months', from, to });
});
