import { expect, test } from 'vitest';
import { created, scenario } from '../../contracts/testing/scenario.ts';
import { DEFAULT_PLAN } from '../../plans/default-plan.ts';
import { planIn } from '../../plans/suggested-plan.ts';
import { checkDocument } from './document-check.ts';

const TEXAS = { city: 'Austin', state: 'TX', zipcode: '78701', plan: 'texas' };
const FLORIDA = { city: 'Tampa', state: 'FL', zipcode: '33606', plan: 'florida' };

/** Gives each difference as `[document, file]`, and the labels of what could not be compared. */
function check(deal, read, state = 'contract') {
  const values = Object.entries(read).map(([field, value]) => ({
    field,
    read: value,
    page: 1,
    doubtful: false,
  }));
  const reading = { state, form: null, address: null, values };
  const { differences, not_compared } = checkDocument(
    deal.stateAt(),
    {},
    { mediaType: 'application/pdf' },
    reading,
  );
  return [...differences.map(({ document, file }) => [document, file]), ...not_compared];
}

test('a price is compared to the cent, and one that the file lacks differs', () => {
  const deal = created({ sale_price: 450_000.5 });
  expect(check(deal, { sale_price: 450_000.5, buyer_name: 'Not compared' })).toEqual([]);
  expect(check(deal, { sale_price: 450_000, earnest_money: 5000 })).toEqual([
    ['$450,000', '$450,000.50'],
    'Earnest money',
  ]);
  expect(check(created(), { sale_price: 450_000 })).toEqual([['$450,000', 'None']]);
});

test("days are counted by the form's rule, and held against the step's date", () => {
  const deal = created({ ...TEXAS, terms: { inspection: { days: 7 } } });
  expect(check(deal, { 'terms.inspection.days': 7 })).toEqual([]);
  expect(check(deal, { 'terms.inspection.days': 10 })).toEqual([['10 days: Mar 11, 2027', 'Mar 08, 2027']]);
  deal.edit({ steps: [{ step_id: 'inspection', due_date: '2027-03-11' }] });
  expect(check(deal, { 'terms.inspection.days': 10 })).toEqual([]);
  expect(check(deal, { 'terms.inspection.days': 7 })).toEqual([['7 days: Mar 08, 2027', 'Mar 11, 2027']]);
});

test('a written date that the form moves off a weekend agrees with the moved date', () => {
  const deal = created({ ...FLORIDA, closing_date: '2027-04-10' });
  expect(deal.record().closing_date).toBe('2027-04-12');
  expect(check(deal, { closing_date: '2027-04-10' })).toEqual([]);
  expect(check(deal, { closing_date: '2027-04-09' })).toEqual([['Apr 09, 2027', 'Apr 12, 2027']]);
});

test('a deadline that only one of the two has differs', () => {
  const deal = created({
    ...TEXAS,
    financing: 'loan',
    terms: { inspection: { days: 7 }, survey: { omit: true } },
  });
  expect(check(deal, { 'terms.survey.omit': true })).toEqual([]);
  expect(
    check(deal, { 'terms.inspection.omit': true, 'terms.survey.days': 5, 'terms.loan-approval.days': 21 }),
  ).toEqual([
    ['Left out', 'Mar 08, 2027'],
    ['5 days', 'Left out'],
    ['21 days', 'No date yet'],
  ]);
  deal.edit({ steps: [{ step_id: 'inspection', status: 'Not required' }] });
  expect(check(deal, { 'terms.inspection.days': 7 })).toEqual([['7 days', 'Not required']]);
  expect(check(deal, { 'steps.inspection.omit': true }, 'amendment')).toEqual([]);
});

test("on the 13 steps, a form's deadline is held against the contract's own deadline, and not against a target", () => {
  const deal = scenario([planIn(DEFAULT_PLAN, 'TX')]);
  deal.create({ ...TEXAS, plan: 'default' });
  expect(check(deal, { 'terms.inspection.days': 10 })).toEqual([['10 days', 'No date yet']]);
  expect(check(deal, { 'terms.survey.days': 5 })).toEqual([expect.stringMatching(/survey/i)]);
});
