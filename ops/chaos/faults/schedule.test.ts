import { expect, test } from 'vitest';
import { seededRandom } from '../random.ts';
import { kindsOfFault } from './kinds.ts';
import { schedule } from './schedule.ts';

const kinds = kindsOfFault({ eventStore: {}, disk: {} });
const planFor = (seed) => schedule(kinds, 200, seededRandom(seed, 'schedule'));

test('a seed always gives the same faults, and another seed gives others', () => {
  expect(planFor(7)).toEqual(planFor(7));
  expect(planFor(7)).not.toEqual(planFor(8));
});

test('it has as many faults as asked for, and every kind before any comes again', () => {
  const planned = planFor(7).flat();
  expect(planned).toHaveLength(200);
  expect(new Set(planned.slice(0, kinds.length).map(({ kind }) => kind)).size).toBe(kinds.length);
});

test('faults overlap, but never on the same part', () => {
  const shared = planFor(7).filter((round) => round.length > 1);
  expect(shared.length).toBeGreaterThan(10);
  for (const round of shared) {
    const parts = round.map(({ kind }) => kind.part);
    expect(new Set(parts).size).toBe(parts.length);
    expect(parts).not.toContain('all');
  }
});
