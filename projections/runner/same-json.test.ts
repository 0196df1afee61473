import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isSameJson } from './same-json.ts';

// Few keys and values, so that two draws are often equal or nearly so.
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(null, 0, '0', false),
    fc.array(tie('value'), { maxLength: 2 }),
    fc.dictionary(fc.constantFrom('0', 'length', 'toString'), tie('value'), { noNullPrototype: true }),
  ),
}));

test("it agrees with Node's deep comparison", () => {
  fc.assert(
    fc.property(value, value, (one, other) => {
      expect(isSameJson(one, structuredClone(one))).toBe(true);
      expect(isSameJson(one, other)).toBe(isDeepStrictEqual(one, other));
    }),
    { numRuns: 2000 },
  );
});

test('two dates differ, though neither has a field', () => {
  expect(isSameJson({ at: new Date(1) }, { at: new Date(2) })).toBe(false);
});
