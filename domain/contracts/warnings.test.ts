import { expect, test } from 'vitest';
import { offerDates } from './schedule/offers.ts';
import { startsClock } from './schedule/timeline.ts';
import { created } from './testing/scenario.ts';
import { warningsOf } from './warnings.ts';

/** Still March 10 in Phoenix. */
const NOW = '2027-03-11T06:30:00.000Z';

const done = (step_id, day) => ({ step_id, status: 'Completed', completed_on: `2027-${day}` });
const warningsOn = (contract, edit, now = NOW) =>
  warningsOf(contract.edit(edit).events, contract.stateAt(), now);

test("a completion after the property's today is saved, with a warning", () => {
  const contract = created();
  expect(warningsOn(contract, { steps: [done('inspection', '03-10')] })).toEqual([]);
  expect(warningsOn(contract, { steps: [done('inspection', '03-11')] })).toEqual([
    {
      field: 'completed_on',
      step_id: 'inspection',
      message: 'Mar 11, 2027 is still to come at the property',
    },
  ]);
  expect(contract.record().steps[3].completed_on).toBe('2027-03-11');
  expect(warningsOn(contract, contract.record())).toEqual([]);
});

test('an acceptance in the future is no cause for a warning', () => {
  expect(warningsOn(created(), { contract_acceptance_date: '2027-03-15' })).toEqual([]);
});

test('on the 13 steps, a closing corrected onto a closed day stays there, with a warning', () => {
  const contract = created();
  expect(warningsOn(contract, { closing_date: '2027-04-10' })).toMatchObject([
    { field: 'closing_date', message: 'Falls on a Saturday' },
  ]);
  expect(contract.record().closing_date).toBe('2027-04-10');
});

test.each(['arizona', 'washington'])(
  'on the %s plan it moves, and the offers count from where it lands',
  (plan) => {
    const contract = created({ plan });
    const offers = offerDates(contract.record(), { closing: '2027-04-10' });
    expect(offers.find(({ step }) => step.step_id === 'walkthrough').dueDate).toBe('2027-04-11');
    contract.edit({ closing_date: '2027-04-10' });
    expect(contract.record().steps.at(-1)).toMatchObject({
      due_date: '2027-04-12',
      explanation: 'The day of closing is Saturday, Apr 10, so it moves to Monday, Apr 12',
    });

    contract.edit({ closing_date: '2027-04-03', steps: [done('closing', '04-03')] });
    expect(contract.record().closing_date).toBe('2027-04-03');
  },
);

test('signing early offers an earlier Closing Disclosure, so the day of signing is asked for', () => {
  const contract = created({ plan: 'arizona', financing: 'loan' });
  const offers = offerDates(contract.record(), { steps: [done('signing', '03-30')] });
  expect(offers.map(({ step, dueDate }) => [step.step_id, dueDate])).toEqual([
    ['closing-disclosure', '2027-03-26'],
  ]);
  const { steps } = contract.stateAt();
  expect(
    startsClock(
      steps.find(({ role }) => role === 'signing'),
      steps,
    ),
  ).toBe(true);
});

test('signing inside the waiting period of a Closing Disclosure that is already received is warned of', () => {
  const contract = created({ plan: 'arizona', financing: 'loan' });
  const later = '2027-04-05T19:00:00.000Z';
  contract.edit({ steps: [done('closing-disclosure', '03-27')] });
  expect(warningsOn(contract, { steps: [done('signing', '03-30')] }, later)).toEqual([
    {
      field: 'completed_on',
      step_id: 'closing-disclosure',
      message:
        'For a signing on Tuesday, Mar 30, this had to be done by Friday, Mar 26. Check with the lender',
    },
  ]);
  expect(warningsOn(contract, { steps: [done('signing', '03-31')] }, later)).toEqual([]);
});
