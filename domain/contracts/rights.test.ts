import { expect, test } from 'vitest';
import { isOverdue, urgencyOf } from './progress.ts';
import { toRecord } from './record.ts';
import { relationTo } from './rights.ts';
import { created } from './testing/scenario.ts';

const contract = created({
  side: 'buyer',
  buyer_email: 'buyer@example.com',
  seller_email: 'seller@example.com',
  loan_officer_email: 'lender@example.com',
  txn_coordinator_email: 'named@example.com',
}).stateAt();

const team = [
  { email: 'buyer-side@example.com', side: 'buyer' },
  { email: 'seller-side@example.com', side: 'seller' },
];

test.each([
  ['agent', 'agent', ['team', 'our-side', 'everyone']],
  ['buyer-side', 'coordinator', ['team', 'our-side', 'everyone']],
  ['buyer', 'buyer', ['our-side', 'everyone']],
  ['seller', 'seller', ['everyone']],
  ['lender', 'party', ['everyone']],
  ['seller-side', 'stranger', []],
  ['named', 'stranger', []],
])('on a buyer-side contract, %s is %s and sees the steps for %j', (who, relation, seen) => {
  expect(relationTo(contract, `${who}@example.com`, team)).toBe(relation);
  const steps = contract.steps.map((step, index) => ({
    ...step,
    audience: ['team', 'our-side'][index] ?? 'everyone',
  }));
  expect([...new Set(toRecord({ ...contract, steps }, relation).steps.map((step) => step.audience))]).toEqual(
    seen,
  );
});

test('a step is overdue from the day after it is due, unless it is done', () => {
  const on = (today, status = 'In-progress') =>
    isOverdue({ due_date: '2027-03-10', due_time: null, status }, { date: today, time: '23:59' });
  expect([
    on('2027-03-10'),
    on('2027-03-11'),
    on('2027-03-11', 'Completed'),
    on('2027-03-11', 'Not required'),
  ]).toEqual([false, true, false, false]);
});

test('the countdown changes its tone at 20 days and at 10', () => {
  expect([21, 20, 11, 10, -1].map(urgencyOf)).toEqual(['calm', 'soon', 'soon', 'urgent', 'urgent']);
});
