import fc from 'fast-check';
import { foldLines } from 'ical-generator';
import { expect, test } from 'vitest';
import { foldLine } from './fold-line.ts';

test('a line is folded exactly as the calendar library folds it', () => {
  const line = fc.string({
    unit: fc.constantFrom('a', ' ', 'é', '·', '王', '🏠'),
    maxLength: 200,
    size: 'max',
  });
  fc.assert(
    fc.property(line, (text) => void expect(foldLine(text)).toBe(foldLines(text))),
    { seed: 1, numRuns: 300 },
  );
});
