import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seal } from './chain.ts';
import { faultsIn } from './faults.ts';

const STREAM = 'contract-1';
const chain = seal(
  Array.from({ length: 20 }, (_, count) => ({ type: 'Counted', data: { count } })),
  {
    stream: STREAM,
    commandId: 'command',
    actor: { kind: 'system' },
    actingFor: null,
    recordedAt: '2027-03-01T00:00:00.000Z',
  },
);
const end = [{ source: 'the views', version: 20, hash: chain[19].hash }];
const found = (events) => faultsIn(STREAM, events, end).map(({ kind, version }) => `${kind} ${version}`);
const twoVersions = fc
  .uniqueArray(fc.integer({ min: 1, max: 20 }), { minLength: 2, maxLength: 2 })
  .map((versions) => versions.sort((one, other) => one - other));

test('a whole chain has no fault', () => {
  expect(found(chain)).toEqual([]);
});

test('an edit of any field, and a removal beside it, are each named, and no other event is', () => {
  const edits = fc.constantFrom(
    ...Object.keys(chain[0])
      .filter((field) => field !== 'version')
      .map((field) => ({ [field]: 'other' })),
    { data: Number.POSITIVE_INFINITY },
  );
  fc.assert(
    fc.property(twoVersions, edits, ([edited, removed], edit) => {
      const events = chain
        .map((event) => (event.version === edited ? { ...event, ...edit } : event))
        .filter(({ version }) => version !== removed);
      expect(found(events)).toEqual([`edited ${edited}`, `removed ${removed}`]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('any two events that swapped versions are named as reordered', () => {
  fc.assert(
    fc.property(twoVersions, ([one, other]) => {
      const swapped = chain
        .with(one - 1, { ...chain[other - 1], version: one })
        .with(other - 1, { ...chain[one - 1], version: other });
      expect(found(swapped)).toEqual([`reordered ${one}`, `reordered ${other}`]);
    }),
    { seed: 2, numRuns: 200 },
  );
});

test('a removal is named although the later events were renumbered to hide it', () => {
  const renumbered = chain.toSpliced(17, 1).map((event, index) => ({ ...event, version: index + 1 }));
  expect(found(renumbered)).toEqual(['removed 18', 'reordered 19', 'reordered 20']);
});
