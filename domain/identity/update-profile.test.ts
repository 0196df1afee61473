import { expect, test } from 'vitest';
import { updateProfile } from './update-profile.ts';

const account = { name: 'Dana Reyes', phone: '+16025550100', asOf: '2027-03-01T12:00:00.000Z' };
const LATER = '2027-03-01T12:00:00.001Z';

test.each([
  ['a new name', { name: 'Dana Ortiz' }],
  ['a phone taken away', { phone: null }],
])('a newer token brings %s', (_, change) => {
  const data = { ...account, ...change, asOf: LATER };
  expect(updateProfile(account, data)).toEqual({ ok: true, events: [{ type: 'ProfileUpdated', data }] });
});

test.each([
  ['is older', { name: 'Dana Ortiz', asOf: '2027-03-01T11:59:59.000Z' }],
  ['is no newer', { name: 'Dana Ortiz' }],
  ['says the same', { asOf: LATER }],
  ['carries no profile', { name: null, phone: null, asOf: LATER }],
])('a token that %s changes nothing', (_, token) => {
  expect(updateProfile(account, { ...account, ...token })).toEqual({ ok: true, events: [] });
});
