import { expect, test } from 'vitest';
import { addDays } from '../../calendar/dates.ts';
import { businessDaysWaited, reviewDueAfter } from './periods.ts';

test('a wait passes over weekends and holidays', () => {
  // From the Friday before Memorial Day.
  const waits = [0, 1, 2, 3, 4, 5].map((days) =>
    businessDaysWaited('2027-05-28', addDays('2027-05-28', days)),
  );
  expect(waits).toEqual([0, 1, 1, 1, 1, 2]);
});

test('a wait is longer than the review period exactly when the queue showed it as late', () => {
  for (let from = '2027-12-15'; from < '2028-01-05'; from = addDays(from, 1))
    for (let days = 0; days < 14; days++)
      for (const period of [1, 2, 3, 5]) {
        const decided = addDays(from, days);
        expect(businessDaysWaited(from, decided) > period).toBe(decided > reviewDueAfter(from, period));
      }
});
