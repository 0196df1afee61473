import { expect, test } from 'vitest';
import { editedTeam, mergeEdits, withEdit } from './draft.ts';

const [ANA, BEN, CY] = ['ana@example.com', 'ben@example.com', 'cy@example.com'];
const saved = { subscription_users: [ANA], sides: { [ANA]: 'both' } };

test('an edit that is undone leaves nothing to save', () => {
  expect(withEdit(saved, withEdit(saved, {}, BEN, 'buyer'), BEN, null)).toEqual({});
  expect(withEdit(saved, withEdit(saved, {}, ANA, null), ANA, 'both')).toEqual({});
});

test('edits laid over a newer list keep what was changed elsewhere, and bring back nobody', () => {
  const edits = withEdit(saved, {}, BEN, 'buyer');
  expect(editedTeam({ subscription_users: [CY], sides: { [CY]: 'seller' } }, edits)).toEqual([
    { email: CY, side: 'seller' },
    { email: BEN, side: 'buyer' },
  ]);
});

test('a new side for someone who was removed elsewhere brings them back only if that is chosen', () => {
  const latest = { subscription_users: [], sides: {} };
  const { draft, conflicts } = mergeEdits(saved, withEdit(saved, {}, ANA, 'buyer'), latest);
  expect(conflicts).toMatchObject([{ yours: 'Buyer side', theirs: 'Not on the team', startsOnTheirs: true }]);
  expect(editedTeam(latest, conflicts[0].takeTheirs(draft))).toEqual([]);
});
