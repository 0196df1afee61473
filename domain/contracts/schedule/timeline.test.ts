import { expect, test } from 'vitest';
import { created } from '../testing/scenario.ts';
import { explainedAnew } from './timeline.ts';

const stepOf = (contract, id) => explainedAnew(contract.stateAt()).steps.find((step) => step.id === id);

test('a date that did not follow the closing no longer claims to be counted from it', () => {
  const contract = created();
  expect(stepOf(contract, 'walkthrough').explanation).toBe('3 days before closing is Tuesday, Apr 6');
  contract.edit({ closing_date: '2027-04-16' });
  expect(stepOf(contract, 'walkthrough')).toMatchObject({
    dueDate: '2027-04-06',
    explanation: 'This date was counted earlier, and has not followed a later change',
  });
});

test('a new start that comes to the same date is explained anew', () => {
  const contract = created({ plan: 'florida', contract_acceptance_date: '2027-03-03' });
  expect(stepOf(contract, 'earnest-money').explanation).toMatch(/Saturday, Mar 6, so it moves/);
  contract.edit({ contract_acceptance_date: '2027-03-05' });
  expect(stepOf(contract, 'earnest-money').explanation).toBe('3 days after acceptance is Monday, Mar 8');
});
