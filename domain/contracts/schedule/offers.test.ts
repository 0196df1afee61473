import { expect, test } from 'vitest';
import { isOverdue } from '../progress.ts';
import { created } from '../testing/scenario.ts';
import { offerDates, recountedDate } from './offers.ts';

const done = (step_id, day) => ({ step_id, status: 'Completed', completed_on: `2027-03-${day}` });
const offered = (contract, steps, declined?) =>
  Object.fromEntries(
    offerDates(contract.record(), { steps }, declined).map(({ step, dueDate }) => [
      step.step_id,
      dueDate.slice(5),
    ]),
  );

function takeOffers(contract, change) {
  const offers = offerDates(contract.record(), { steps: [change] });
  contract.edit({
    steps: [change, ...offers.map(({ step, dueDate }) => ({ step_id: step.step_id, due_date: dueDate }))],
  });
}

test.each(['default', 'arizona'])(
  "on the %s plan, a request on day 6 answered on day 8 makes the buyer's deadline day 13",
  (plan) => {
    const contract = created({ plan });
    takeOffers(contract, done('repair-request', '07'));
    takeOffers(contract, done('seller-response', '09'));
    expect(contract.record().steps.find(({ step_id }) => step_id === 'buyer-response')).toMatchObject({
      due_date: '2027-03-14',
      date_cause: 'plan',
      explanation: expect.stringMatching(/^5 days after the completion of ".*" is Sunday, Mar 14/),
    });
  },
);

test('an answer on its due date offers nothing, and a late one gives the buyer no more time', () => {
  expect(offered(created(), [done('seller-response', '16')])).toEqual({});
  expect(offered(created(), [done('seller-response', '19')])).toEqual({});
});

test('a declined date stays, and so does all that is counted from it', () => {
  const early = [done('repair-request', '07')];
  expect(Object.keys(offered(created(), early))).toEqual([
    'seller-response',
    'buyer-response',
    'appraisal-ordered',
    'appraisal',
  ]);
  expect(Object.keys(offered(created(), early, ['buyer-response']))).toEqual([
    'seller-response',
    'buyer-response',
  ]);
});

test('nothing moves unasked, but a date that was left behind says what its count now gives', () => {
  const contract = created();
  contract.edit({ steps: [done('repair-request', '07')] });
  const record = contract.record();
  expect(record.steps[5].due_date).toBe('2027-03-16');
  expect(record.steps.flatMap((step) => recountedDate(step, record)?.dueDate ?? [])).toEqual(['2027-03-12']);
});

test('taking a completion back offers the planned dates again', () => {
  const contract = created();
  takeOffers(contract, done('repair-request', '07'));
  expect(offered(contract, [{ step_id: 'repair-request', status: 'Not Started' }])).toMatchObject({
    'seller-response': '03-16',
  });
});

test('a step with a cut-off is overdue from that minute', () => {
  const step = { status: 'Not Started', due_date: '2027-03-08', due_time: '17:00' };
  expect(['16:59', '17:00'].map((time) => isOverdue(step, { date: '2027-03-08', time }))).toEqual([
    false,
    true,
  ]);
});
