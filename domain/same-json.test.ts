import canonicalize from 'canonicalize';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sameJson } from './same-json.ts';

// Few keys and values, so that two draws are often equal or nearly so.
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(null, 0, '0', false, new Date(1), new Date(2)),
    fc.array(tie('value'), { maxLength: 2 }),
    fc.dictionary(fc.constantFrom('0', 'length', 'toString'), fc.option(tie('value'), { nil: undefined })),
  ),
}));

test('two values are the same just when their canonical JSON is', () => {
  fc.assert(
    fc.property(value, value, (one, other) => {
      expect(sameJson(one, structuredClone(one))).toBe(true);
      expect(sameJson(one, other)).toBe(canonicalize(one) === canonicalize(other));
    }),
    { seed: 1, numRuns: 3000 },
  );
});
