import { expect, test } from 'vitest';
import { progressInput } from '../people/input.ts';
import { updateProgress } from '../people/update-progress.ts';
import { likelyDay } from './completion-day.ts';
import { recountedDate } from './schedule/offers.ts';
import { asksDay } from './schedule/timeline.ts';
import { created } from './testing/scenario.ts';

// The contract was accepted on March 1, 2027, and today is March 10.
const done = (step_id, completed_on?) => ({ step_id, status: 'Completed', completed_on });
const stepOf = (contract, id) => contract.record().steps.find(({ step_id }) => step_id === id);
const stored = (contract, type, data) => contract.give(() => ({ ok: true, events: [{ type, data }] }));

function acceptanceDatesOf(contract) {
  const { due_date, completed_on } = stepOf(contract, 'accepted');
  return [contract.record().contract_acceptance_date, due_date, completed_on];
}

function withOtherAgent() {
  const contract = created();
  const email = 'other@example.com';
  stored(contract, 'PartyAdded', { id: 'other', role: 'other_agent', name: null, email, phone: null });
  stored(contract, 'StepUpdatesSwitched', { partyId: 'other', on: true });
  const update = (fields) =>
    contract.give(
      (state, context) =>
        updateProgress(state, progressInput.parse({ contract_id: state.id, ...fields }), context),
      { email },
    );
  return { contract, update };
}

test('the day is asked of the closing, the signing, the waiting period, and a step whose follower is done', () => {
  const contract = created({ plan: 'arizona', financing: 'loan' });
  contract.edit({ steps: [done('seller-response'), done('buyer-response'), done('closing-disclosure')] });
  const { steps } = contract.stateAt();
  expect(steps.filter((step) => asksDay(step, steps)).map(({ id }) => id)).toEqual([
    'repair-request',
    'seller-response',
    'closing-disclosure',
    'signing',
    'closing',
  ]);
});

test.each([
  ['inspection', '2027-01-30', true],
  ['inspection', '2027-01-29', false],
  ['inspection', '2026-03-05', false],
  ['closing', '2027-03-01', true],
  ['closing', '2027-02-28', false],
])('%s completed on %s is accepted: %s, from the team and from the other agent', (step_id, day, ok) => {
  const decisions = [
    created().edit({ steps: [done(step_id, day)] }),
    withOtherAgent().update(done(step_id, day)),
  ];
  expect(decisions.map((decision) => decision.ok)).toEqual([ok, ok]);
  if (!ok)
    expect(JSON.stringify(decisions[0].refusal)).toMatch(/steps.0.completed_on.*accepted on Mar 01, 2027/);
});

test('a completion that was stored long before acceptance blocks no other edit', () => {
  const contract = created();
  stored(contract, 'StepStatusUpdated', {
    stepId: 'inspection',
    status: 'Completed',
    completedOn: '2020-03-05',
  });
  const steps = contract
    .record()
    .steps.map(({ step_id, status, completed_on }) => ({ step_id, status, completed_on, comments: 'Seen' }));
  expect(contract.edit({ steps, contract_acceptance_date: '2027-03-02' }).ok).toBe(true);
});

test('the acceptance date cannot be moved to long after a completion, unless that is corrected too', () => {
  const contract = created();
  contract.edit({ steps: [done('inspection', '2027-02-01')] });
  const later = { contract_acceptance_date: '2027-03-08' };
  expect(contract.edit(later).refusal.message).toContain('"Inspection Completed" was completed on Feb 01');
  expect(contract.edit({ ...later, steps: [done('inspection', '2027-03-09')] }).ok).toBe(true);
});

test.each(['due_date', 'completed_on'])("step 1's %s is the acceptance date", (field) => {
  const contract = created();
  contract.edit({ steps: [{ step: 1, [field]: '2027-03-03' }] });
  expect(acceptanceDatesOf(contract)).toEqual(Array(3).fill('2027-03-03'));
  const twoDays = { contract_acceptance_date: '2027-03-04', steps: [{ step: 1, [field]: '2027-03-05' }] };
  expect(contract.edit(twoDays).ok).toBe(false);
  expect(contract.edit({ steps: [{ step: 1, [field]: '2027-04-09' }] }).ok).toBe(false);
});

test('step 1, reopened and completed again, is completed on the acceptance date', () => {
  const { contract, update } = withOtherAgent();
  update({ step_id: 'accepted', status: 'In-progress' });
  expect(update(done('accepted', '2027-03-04')).ok).toBe(false);
  update(done('accepted'));
  expect(acceptanceDatesOf(contract)).toEqual(Array(3).fill('2027-03-01'));
});

test('a step 1 that was stored with a date of its own is offered the acceptance date', () => {
  const contract = created();
  stored(contract, 'StepRescheduled', {
    stepId: 'accepted',
    dueDate: '2027-03-03',
    cause: 'hand',
    pinned: true,
    explanation: null,
  });
  const { dueDate } = recountedDate(stepOf(contract, 'accepted'), contract.record());
  contract.edit({ steps: [{ step: 1, due_date: dueDate }] });
  expect(acceptanceDatesOf(contract)).toEqual(Array(3).fill('2027-03-01'));
});

test('a step can be completed with no day', () => {
  const contract = created();
  contract.edit({ steps: [done('inspection', 'unknown')] });
  expect(stepOf(contract, 'inspection')).toMatchObject({ status: 'Completed', completed_on: null });
});

test("the other agent can finish the rest with the closing, but not the agent's own step", () => {
  const { contract, update } = withOtherAgent();
  expect(update({ ...done('inspection'), finish_rest: true }).ok).toBe(false);
  update({ ...done('closing', '2027-03-09'), finish_rest: true });
  const { steps, closed_on } = contract.record();
  expect(closed_on).toBe('2027-03-09');
  expect(steps.filter(({ status }) => status !== 'Completed').map(({ step_id }) => step_id)).toEqual([
    'review',
  ]);
  expect(stepOf(contract, 'inspection').completed_on).toBe(null);
  expect(update(done('closing', '2027-03-08')).ok).toBe(false);
});

// Entered on the evening of March 4 at the property, which is March 5 in UTC.
const entered = { created_at: '2027-03-05T03:00:00.000Z', time_zone: 'America/Phoenix' };

test.each([
  ['due before the contract was entered', null, '2027-03-03', '2027-03-03'],
  ['due on that day', null, '2027-03-04', '2027-03-10'],
  ['a closing that has passed', 'closing', '2027-03-08', '2027-03-08'],
  ['a closing that is still to come', 'closing', '2027-03-12', '2027-03-10'],
])('the day that is offered for a step: %s', (_, role, due_date, day) => {
  expect(likelyDay({ role, due_date }, entered, '2027-03-10')).toBe(day);
});
