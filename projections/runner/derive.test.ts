import { expect, test } from 'vitest';
import { derive } from './derive.ts';

const parties = ['Ann'];

test('a result stands while the fields that it read are the same', () => {
  const names = (state) => state.parties.join();
  const first = derive({ parties, version: 1 }, names);
  expect(derive({ parties, version: 2 }, names, first)).toBe(first);
  expect(derive({ parties: ['Bo'], version: 3 }, names, first).value).toBe('Bo');
});

test('a field counts from when it is first read, and an absent one counts too', () => {
  const names = (state) => (state.filing ? state.parties.join() : 'none');
  const unfiled = derive({ parties }, names);
  const filed = derive({ parties, filing: {} }, names, unfiled);
  const changed = derive({ parties: ['Bo'], filing: {} }, names, filed);
  expect([unfiled, filed, changed].map(({ value }) => value)).toEqual(['none', 'Ann', 'Bo']);
});

test.each([
  ['spreads', (state) => ({ ...state })],
  ['writes out', (state) => JSON.stringify(state)],
  ['asks with `in` about', (state) => 'archive' in state],
  ['asks with `hasOwn` about', (state) => Object.hasOwn(state, 'archive')],
])('work that %s the state sees a new field', (_how, work) => {
  const next = { parties, archive: true };
  expect(derive(next, work, derive({ parties }, work)).value).toEqual(work(next));
});

test('a state may be null, before or after', () => {
  const count = (state) => state?.parties.length ?? 0;
  const some = derive({ parties }, count, derive(null, count));
  expect([some.value, derive(null, count, some).value]).toEqual([1, 0]);
});

test('work that hands on the state itself is done again for the next state', () => {
  const wrap = (state) => [{ id: 1, state }];
  const first = derive({ version: 1 }, wrap);
  expect(derive({ version: 2 }, wrap, first).value).toEqual([{ id: 1, state: { version: 2 } }]);
});
