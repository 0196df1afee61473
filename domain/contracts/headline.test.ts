import { expect, test } from 'vitest';
import { headlineOf } from './headline.ts';

test('the day that a contract ended has its year only once that year is over', () => {
  const closed = { contract_status: 'Closed', closed_on: '2027-03-05' };
  const cancelled = { cancellation: { cancelled_on: '2027-03-05' } };
  expect(headlineOf(closed, '2027-12-31')).toEqual(['Closed', 'on Friday, Mar 5']);
  expect(headlineOf(closed, '2028-01-01')).toEqual(['Closed', 'on Friday, Mar 5, 2027']);
  expect(headlineOf(cancelled, '2028-01-01')).toEqual(['Cancelled', 'on Friday, Mar 5, 2027']);
});
