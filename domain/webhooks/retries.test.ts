import { expect, test } from 'vitest';
import { nextTry } from './retries.ts';

test('a delivery is tried again after 5 seconds, then ever less often, for a whole day', () => {
  const tries = ['2027-03-01T00:00:00.000Z'];
  for (let next = tries[0]; next; ) {
    next = nextTry(tries.length, tries[0], tries.at(-1));
    if (next) tries.push(next);
  }
  const seconds = tries.map((at) => (Date.parse(at) - Date.parse(tries[0])) / 1000);
  expect(seconds.slice(0, 5)).toEqual([0, 5, 15, 35, 75]);
  expect(seconds.at(-1) - seconds.at(-2)).toBe(3600);
  expect(seconds.at(-2)).toBeLessThan(86_400);
  expect(seconds.at(-1)).toBeGreaterThanOrEqual(86_400);
});
