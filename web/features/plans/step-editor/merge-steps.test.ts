import { expect, test } from 'vitest';
import { mergeSteps } from './merge-steps.ts';
import { newDraft } from './step-draft.ts';

const step = (id, more = {}) => ({ ...newDraft(), id, title: id, ...more });
const [a, b, c] = [step('a'), step('b'), step('c')];
const base = [a, b, c];
const titles = (steps) => steps.map(({ title }) => title).join(' ');

test('changes to different fields of one step both survive', () => {
  const { draft: value, conflicts } = mergeSteps(
    base,
    [{ ...a, title: 'mine' }, b, c],
    [{ ...a, audience: 'team' }, b, c],
  );
  expect(value).toEqual([{ ...a, title: 'mine', audience: 'team' }, b, c]);
  expect(conflicts).toEqual([]);
});

test('changes to one field keep the typing, and offer the other', () => {
  const { draft: value, conflicts } = mergeSteps(
    base,
    [{ ...a, title: 'mine' }, b, c],
    [{ ...a, title: 'theirs' }, b, c],
  );
  expect(titles(value)).toBe('mine b c');
  expect(conflicts).toMatchObject([{ label: '“a”: Title', yours: 'mine', theirs: 'theirs' }]);
  expect(titles(conflicts[0].takeTheirs(value))).toBe('theirs b c');
});

test.each([
  ['a x b c', 'a b y c', 'a x b y c'],
  ['a x b c', 'c a b', 'c a x b'],
  ['c a b', 'a y b c', 'c a y b'],
  ['a c', 'a b', 'a'],
])('mine "%s" over theirs "%s" gives "%s"', (mine, theirs, merged) => {
  const list = (ids) => ids.split(' ').map((id) => step(id));
  expect(titles(mergeSteps(base, list(mine), list(theirs)).draft)).toBe(merged);
});

test('a changed step that they removed comes back under a new id, and is still counted from', () => {
  const follower = step('x', { timing: { ...a.timing, anchor: { step: 'b' } } });
  const { draft: value, conflicts } = mergeSteps(base, [a, { ...b, title: 'mine' }, follower, c], [a, c]);
  expect(titles(value)).toBe('a mine x c');
  expect(value[1].id).not.toBe('b');
  expect(value[2].timing.anchor).toEqual({ step: value[1].id });
  expect(titles(conflicts[0].takeTheirs(value))).toBe('a x c');
});

test('a removed step that they changed can be taken back', () => {
  const { draft: value, conflicts } = mergeSteps(base, [a, c], [a, { ...b, title: 'theirs' }, c]);
  expect(titles(value)).toBe('a c');
  expect(titles(conflicts[0].takeTheirs(value))).toBe('a theirs c');
});

test('a removed step on which they have written a note starts on being kept', () => {
  const { draft, conflicts } = mergeSteps(base, [a, c], base, ['b']);
  expect(conflicts).toMatchObject([{ label: 'You removed “b”', startsOnTheirs: true }]);
  expect(titles(conflicts[0].takeTheirs(draft))).toBe('a b c');
});

test('a new step that an unanswered try has saved is not doubled', () => {
  const x = step('x');
  expect(titles(mergeSteps(base, [c, a, b, x], [...base, x]).draft)).toBe('c a b x');
});

test('a title, a new step and an order that an earlier try stored can all be taken back', () => {
  const tried = [b, { ...a, title: 'tried' }, step('x'), c];
  const { draft, conflicts } = mergeSteps(base, base, [...tried, step('theirs')], [], [tried]);
  expect([titles(draft), conflicts]).toEqual(['a b c theirs', []]);
});
