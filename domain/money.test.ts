import { expect, test } from 'vitest';
import { formatDollars } from './money.ts';

test('dollars are grouped by thousands, with cents only where there are some', () => {
  expect([0, 999, 1000, 312_500.5, 1_000_000_000, 9.99, -5000].map(formatDollars).join(' ')).toBe(
    '$0 $999 $1,000 $312,500.50 $1,000,000,000 $9.99 $-5,000',
  );
});
