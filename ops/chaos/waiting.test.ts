import { expect, test } from 'vitest';
import { waitWhileShrinking } from './waiting.ts';

test.each([0, 3])(
  'a backlog is awaited past the period while it shrinks, down to the %i that never go',
  async (stuck) => {
    let left = 12;
    await waitWhileShrinking(() => {
      left = Math.max(stuck, left - 1);
      return left;
    }, 0);
    expect(left).toBe(stuck);
  },
);
