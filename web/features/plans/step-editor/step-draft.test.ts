import { expect, test } from 'vitest';
import { toStepRecord } from '#domain/contracts/record.ts';
import { previewSteps } from '#domain/contracts/revise-steps/preview.ts';
import { schedulePlan } from '#domain/contracts/schedule/schedule-plan.ts';
import { BUILT_IN_PLANS } from '#domain/plans/built-in-plans.ts';
import { refuseSteps } from '#domain/plans/check-steps.ts';
import { planFromSteps } from '../contract-steps/plan-from-steps.ts';
import { draftOfPlanStep, draftOfRecord, toDefinition, toPlanStep } from './step-draft.ts';

function cashDeal(plan, more = {}) {
  const blanks = plan.steps.filter(({ timing }) => timing.days === null);
  const terms = { ...Object.fromEntries(blanks.map(({ id }) => [id, { due_date: '2027-03-10' }])), ...more };
  const deal = { acceptance: '2027-03-01', closing: '2027-04-09', financing: 'cash', hoa: false, terms };
  const { steps } = schedulePlan(plan, deal);
  return { deal, steps, drafts: steps.map(toStepRecord).map(draftOfRecord) };
}

test.each(BUILT_IN_PLANS)('opening and saving $name changes nothing, as a plan or on a contract', (plan) => {
  expect(plan.steps.map(draftOfPlanStep).map(toPlanStep)).toEqual(plan.steps);
  const { deal, steps, drafts } = cashDeal(plan);
  expect(
    previewSteps(
      { acceptanceDate: deal.acceptance, steps },
      { steps: drafts.map(toDefinition), declined: [] },
    ),
  ).toEqual({ ok: true, steps, offers: [] });
});

test.each(BUILT_IN_PLANS)(
  'a cash contract saved as a plan gives back $name, loan steps and blanks too',
  (plan) => {
    const { deal, drafts } = cashDeal(plan);
    expect(planFromSteps(drafts, deal, plan)).toEqual(plan.steps);
  },
);

const planNamed = (id) => BUILT_IN_PLANS.find((plan) => plan.id === id);

test('a written-in date before closing is saved as a blank before closing, and cut-offs are kept', () => {
  const plan = planNamed('florida');
  const { deal, drafts } = cashDeal(plan, {
    survey: { due_date: '2027-04-01', due_time: '12:00' },
    inspection: { due_time: '17:00' },
  });
  const steps = planFromSteps(drafts, deal, plan);
  expect(steps.find(({ id }) => id === 'survey').timing).toEqual({
    anchor: 'closing',
    days: null,
    rule: 'fl.prior',
  });

  const next = schedulePlan({ steps }, { ...deal, terms: { survey: { days: -7 } } }).steps;
  expect(next.find(({ id }) => id === 'survey')).toMatchObject({ dueDate: '2027-04-02', dueTime: '12:00' });
  expect(next.find(({ id }) => id === 'inspection').dueTime).toBe('17:00');
});

test.each([
  ['texas', {}],
  ['texas', { inspection: { days: 10 } }],
  ['florida', { inspection: { days: 20 } }],
  ['colorado', { 'time-of-day': { due_time: '17:00' }, inspection: { due_date: '2027-03-10' } }],
])('a %s contract that still needs dates is saved as the whole plan', (id, terms) => {
  const deal = { acceptance: '2027-03-01', closing: '2027-04-09', terms, fit: true };
  const { steps, needed, timeOfDay } = schedulePlan(planNamed(id), deal);
  const record = { dates_needed: needed.map((step) => ({ step_id: step.id })), time_of_day: timeOfDay?.time };
  const drafts = steps.map(toStepRecord).map(draftOfRecord);
  expect(planFromSteps(drafts, record, planNamed(id))).toEqual(planNamed(id).steps);
});

test('a switched-off step is dropped from the plan when what it is counted from was removed', () => {
  const [plan] = BUILT_IN_PLANS;
  const { deal, drafts } = cashDeal(plan);
  const steps = planFromSteps(
    drafts.filter(({ id }) => id !== 'buyer-response'),
    deal,
    plan,
  );
  expect(steps.filter(({ id }) => id.startsWith('appraisal'))).toEqual([]);
  expect(refuseSteps(steps)).toBeUndefined();
});
