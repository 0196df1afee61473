import { expect, test } from 'vitest';
import { toStepRecord } from '#domain/contract/record.ts';
import { previewSteps } from '#domain/contract/revise-steps/preview.ts';
import { schedulePlan } from '#domain/contract/schedule/schedule-plan.ts';
import { BUILT_IN_PLANS } from '#domain/plans/built-in-plans.ts';
import { refuseSteps } from '#domain/plans/check-steps.ts';
import { planFromSteps } from '../contract-steps/plan-from-steps.ts';
import { draftOfPlanStep, draftOfRecord, toDefinition, toPlanStep } from './step-draft.ts';

function cashDeal(plan) {
  const blanks = plan.steps.filter(({ timing }) => timing.days === null);
  const terms = Object.fromEntries(blanks.map(({ id }) => [id, { due_date: '2027-03-10' }]));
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
