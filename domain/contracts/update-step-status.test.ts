import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stepStatusInput } from './input.ts';
import { STEP_STATUSES } from './step.ts';
import { arbitraryEdit } from './testing/arbitrary-edits.ts';
import { created, ID, typesOf } from './testing/scenario.ts';
import { updateStepStatus } from './update-step-status.ts';

function setStatus(deal, fields, context) {
  const update = stepStatusInput.parse({ contract_id: ID, ...fields });
  return deal.give(
    (contract, given) => updateStepStatus(contract, { update, base: deal.stateAt(update.version) }, given),
    context,
  );
}

test('a step is completed today at the property, and a repeat records nothing', () => {
  const deal = created();
  const done = { step_id: 'appraisal', status: 'Completed' };
  expect(setStatus(deal, done, { now: '2027-03-11T03:00:00.000Z' }).events).toEqual([
    {
      type: 'StepStatusUpdated',
      data: { stepId: 'appraisal', status: 'Completed', completedOn: '2027-03-10' },
    },
  ]);
  expect(setStatus(deal, done).events).toEqual([]);
});

test('the last open step closes the contract, and opening one again reopens it', () => {
  const deal = created();
  const types = deal
    .record()
    .steps.map(({ step_id }) => typesOf(setStatus(deal, { step_id, status: 'Completed' })));
  expect(types.flat().filter((type) => type === 'ContractClosed')).toHaveLength(1);
  expect(types.at(-1)).toEqual(['StepStatusUpdated', 'ContractClosed']);
  expect(typesOf(setStatus(deal, { step_id: 'appraisal', status: 'In-progress' }))).toEqual([
    'StepStatusUpdated',
    'ContractReopened',
  ]);
});

test("with a version, a colleague's other status is a conflict, and their other changes are not", () => {
  const deal = created();
  deal.edit({
    steps: [
      { step_id: 'appraisal', status: 'Not required' },
      { step_id: 'inspection', comments: 'Booked' },
    ],
  });
  expect(setStatus(deal, { version: 1, step_id: 'appraisal', status: 'Completed' }).refusal).toMatchObject({
    reason: 'conflict',
    conflicts: [{ field: 'status', step_id: 'appraisal', theirs: 'Not required', yours: 'Completed' }],
  });
  expect(typesOf(setStatus(deal, { version: 1, step_id: 'inspection', status: 'Completed' }))).toEqual([
    'StepStatusUpdated',
  ]);
});

test('the status that the caller saw is a conflict too once a colleague has changed it, and theirs is not', () => {
  const deal = created();
  setStatus(deal, { step_id: 'appraisal', status: 'Completed' });
  const reopen = { step_id: 'appraisal', status: 'Not Started', completed_on: null };
  expect(setStatus(deal, { ...reopen, version: 1 }).refusal.reason).toBe('conflict');
  expect(setStatus(deal, { version: 1, step_id: 'appraisal', status: 'Completed' }).events).toEqual([]);
  expect(typesOf(setStatus(deal, { ...reopen, version: 2 }))).toEqual(['StepStatusUpdated']);
});

test.each([
  ['step_id', { step_id: 'no-such-step', status: 'Completed' }],
  ['completed_on', { step_id: 'appraisal', status: 'In-progress', completed_on: '2027-03-05' }],
  ['completed_on', { step_id: 'appraisal', status: 'Completed', completed_on: '2026-03-11' }],
  ['version', { step_id: 'appraisal', status: 'Completed', version: 9 }],
])('a wrong %s is refused by name', (field, fields) => {
  const deal = created();
  const update = stepStatusInput.parse({ contract_id: ID, ...fields });
  const { refusal } = deal.give((contract, context) =>
    updateStepStatus(contract, { update, base: update.version ? null : contract }, context),
  );
  expect(Object.keys(refusal.fields)).toEqual([field]);
});

test('it gives the same events as an edit of that status', () => {
  const edits = fc.array(arbitraryEdit, { maxLength: 4 });
  const step = fc.integer({ min: 1, max: 12 });
  const day = fc.constantFrom(undefined, 'unknown', '2027-03-05');
  fc.assert(
    fc.property(
      edits,
      step,
      fc.constantFrom(...STEP_STATUSES),
      day,
      (earlier, place, status, completed_on) => {
        const [one, other] = [created(), created()];
        for (const deal of [one, other]) for (const edit of earlier) deal.edit(edit);
        const fields = { step_id: one.record().steps[place].step_id, status, completed_on };
        expect(setStatus(one, fields).events).toEqual(other.edit({ steps: [fields] }).events);
      },
    ),
    { seed: 17, numRuns: 200 },
  );
});
