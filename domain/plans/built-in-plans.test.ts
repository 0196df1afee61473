import { expect, test } from 'vitest';
import { schedulePlan } from '../contract/schedule/schedule-plan.ts';
import { created, scenario } from '../contract/testing/scenario.ts';
import { BUILT_IN_PLANS } from './built-in-plans.ts';
import { refuseSteps } from './check-steps.ts';
import { step } from './common-steps.ts';
import { DEFAULT_PLAN } from './default-plan.ts';
import { planInput } from './input.ts';

const datesOf = (fields) =>
  Object.fromEntries(
    created(fields)
      .record()
      .steps.map(({ step_id, due_date, due_time }) => [
        step_id,
        [due_date.slice(5), due_time].filter(Boolean).join(' '),
      ]),
  );

// Accepted on Wednesday, 2026-11-25, the day before Thanksgiving. The closing is written for Saturday, 2027-01-02.
const DEAL = { contract_acceptance_date: '2026-11-25', closing_date: '2027-01-02' };

test.each(BUILT_IN_PLANS)(
  '$name is a plan that a user could have saved, and fits every kind of deal',
  (plan) => {
    expect(planInput.parse(plan).steps).toEqual(plan.steps);
    expect(refuseSteps(plan.steps)).toBeUndefined();
    const terms = Object.fromEntries(
      plan.steps.filter(({ timing }) => timing.days === null).map(({ id }) => [id, { days: 5 }]),
    );
    for (const financing of [null, 'loan', 'cash']) {
      for (const hoa of [true, false]) {
        const { steps, problems } = schedulePlan(plan, {
          acceptance: '2027-03-01',
          closing: '2027-04-30',
          financing,
          hoa,
          terms,
        });
        const ids = steps.map(({ id }) => id);
        expect([...problems]).toEqual([]);
        expect(ids.includes('hoa-documents')).toBe(hoa);
        if (financing)
          expect(['loan-approval', 'closing-disclosure'].map((id) => ids.includes(id))).toEqual(
            Array(2).fill(financing === 'loan'),
          );
      }
    }
  },
);

test('Arizona moves only the closing, and counts the Closing Disclosure from the signing', () => {
  expect(datesOf({ ...DEAL, plan: 'arizona' })).toMatchObject({
    'earnest-money': '11-25',
    'seller-disclosure': '11-28',
    'repair-request': '12-05',
    'seller-response': '12-10',
    'buyer-response': '12-15',
    'closing-disclosure': '12-28',
    signing: '12-31',
    closing: '01-04',
  });
});

test('California counts the deposit in business days, and moves last days forward', () => {
  expect(datesOf({ ...DEAL, plan: 'california' })).toMatchObject({
    'earnest-money': '12-01',
    'proof-of-funds': '11-30',
    inspection: '12-14',
    walkthrough: '12-30',
    closing: '01-04',
  });
});

test('Texas moves only the funds, ends the option at 5 PM, and takes written-in days', () => {
  const terms = {
    inspection: { days: 10 },
    'seller-disclosure': { omit: true },
    survey: { days: 15 },
    'loan-approval': { days: 21 },
  };
  const dates = datesOf({ ...DEAL, plan: 'texas', terms });
  expect(dates).toMatchObject({
    'earnest-money': '11-30',
    inspection: '12-05 17:00',
    survey: '12-10',
    title: '12-15',
    closing: '01-02',
  });
  expect(dates).not.toHaveProperty('seller-disclosure');
});

test('Florida moves forward from acceptance and back from closing, and gives cash less time for the title', () => {
  expect(datesOf({ ...DEAL, plan: 'florida' })).toMatchObject({
    'earnest-money': '11-30',
    'loan-approval': '12-28',
    title: '12-18',
    walkthrough: '12-31',
    closing: '01-04',
  });
  expect(datesOf({ ...DEAL, plan: 'florida', financing: 'cash' })).toMatchObject({ 'title-cash': '12-30' });
});

test('Washington skips closed days in short periods, and ends them at 9 PM', () => {
  expect(datesOf({ ...DEAL, plan: 'washington' })).toMatchObject({
    'earnest-money': '12-01 21:00',
    'seller-disclosure': '12-04 21:00',
    rescission: '12-09 21:00',
    'repair-request': '12-07 21:00',
  });
});

test('Colorado names every blank, and moves a written-in date only when the box is ticked', () => {
  const blanks = Object.keys(
    scenario().create({ ...DEAL, plan: 'colorado', financing: 'cash' }).refusal.fields,
  );
  expect(blanks).toEqual(
    ['earnest-money', 'seller-disclosure', 'title', 'repair-request', 'buyer-response'].map(
      (id) => `terms.${id}`,
    ),
  );
  const terms = Object.fromEntries(blanks.map((field) => [field.slice(6), { due_date: '2026-12-05' }]));
  expect(
    ['colorado', 'colorado-extended'].map(
      (plan) => datesOf({ ...DEAL, plan, financing: 'cash', terms }).title,
    ),
  ).toEqual(['12-05', '12-07']);
});

test.each([
  [{ 'repair-request': { omit: true } }, 'terms.seller-response'],
  [{ 'repair-request': { days: -1 } }, 'terms.repair-request'],
  [{ closing: { days: 3 } }, 'terms.closing'],
  [{ constructor: { days: 3 } }, 'terms.constructor'],
])('the terms %j are refused, naming %s', (terms, field) => {
  expect(Object.keys(scenario().create({ plan: 'arizona', terms }).refusal.fields)).toEqual([field]);
});

test('steps that depend on each other in a circle are refused by name', () => {
  const after = (id, parent) => step(id, id.toUpperCase(), 'agent', [{ step: parent }, 1, 'calendar'], '');
  const steps = [
    after('outside', 'a'),
    after('a', 'b'),
    after('b', 'c'),
    after('c', 'a'),
    ...DEFAULT_PLAN.steps,
  ];
  expect(refuseSteps(steps).refusal.message).toBe(
    'These steps depend on each other in a circle: "A" is counted from "B", which is counted from "C", which is counted from "A"',
  );
  expect(refuseSteps([after('a', 'a'), ...DEFAULT_PLAN.steps]).refusal.message).toContain(
    '"A" is counted from "A"',
  );
});
