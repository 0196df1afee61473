import { expect, test } from 'vitest';
import { historyOf } from '../../history/history.ts';
import { created, ID, typesOf } from '../testing/scenario.ts';
import { stepsInput } from './input.ts';
import { reviseSteps } from './revise-steps.ts';

function revise(contract, change, { steps, version } = contract.record(), declined = []) {
  const input = stepsInput.parse({ contract_id: ID, version, steps: change(steps), declined });
  return contract.give((state, context) =>
    reviseSteps(state, { input, base: contract.stateAt(version) }, context),
  );
}
const changing = (id, fields) => (steps) =>
  steps.map((step) => (step.step_id === id ? { ...step, ...fields } : step));
const without = (id) => (steps) => steps.filter((step) => step.step_id !== id);
const SEPTIC = {
  step_id: 'septic',
  title: 'Septic inspection',
  timing: { anchor: { step: 'inspection' }, days: 2, rule: 'business' },
};

test('the steps sent back as they are change nothing', () => {
  for (const plan of ['default', 'washington'])
    expect(revise(created({ plan }), (steps) => steps)).toEqual({ ok: true, events: [] });
});

test('the closing step is known by what it is, wherever it stands', () => {
  const contract = created();
  expect(typesOf(revise(contract, (steps) => [SEPTIC, ...steps.toReversed()]))).toEqual([
    'StepAdded',
    'StepsReordered',
  ]);
  expect(contract.record().steps[0]).toMatchObject({ due_date: '2027-03-15', status: 'Not Started' });
  contract.edit({ steps: [{ step: 3, due_date: '2027-04-16' }] });
  expect(contract.record().closing_date).toBe('2027-04-16');
});

test('new timing recounts the step and what follows it, but for what is declined', () => {
  const contract = created();
  revise(
    contract,
    changing('repair-request', {
      timing: { anchor: 'acceptance', days: 5, rule: 'tx.option' },
      due_time: undefined,
    }),
    undefined,
    ['buyer-response'],
  );
  expect(
    contract
      .record()
      .steps.slice(4, 7)
      .map((step) => [step.due_date, step.due_time]),
  ).toEqual([
    ['2027-03-06', '17:00'],
    ['2027-03-11', null],
    ['2027-03-21', null],
  ]);
});

test('removing the last open step closes the contract, and adding one reopens it', () => {
  const contract = created();
  contract.edit({
    steps: Array.from({ length: 12 }, (_, index) => ({ step: index + 1, status: 'Completed' })),
  });
  expect(typesOf(revise(contract, without('review')))).toEqual(['StepRemoved', 'ContractClosed']);
  expect(
    typesOf(
      revise(contract, (steps) => [...steps, { step_id: 'gift', title: 'Gift', due_date: '2027-04-20' }]),
    ),
  ).toEqual(['StepAdded', 'ContractReopened']);
  expect(historyOf(contract.events).at(-4).changes).toContainEqual(
    expect.objectContaining({ field: 'title', before: 'Request a review', after: null }),
  );
});

test.each([
  [without('closing'), 'exactly one closing step'],
  [without('repair-request'), 'is counted from a step that is not there'],
  [
    changing('repair-request', { timing: { anchor: { step: 'buyer-response' }, days: 1, rule: 'calendar' } }),
    'in a circle',
  ],
  [changing('closing', { timing: null }), 'always due on the closing date'],
  [changing('closing', { step_id: 'another' }), 'cannot be replaced'],
  [(steps) => [...steps, { step_id: 'gift', title: 'Gift' }], 'needs a date'],
])('a list that cannot be a timeline is refused (%#)', (change, message) => {
  expect(revise(created(), change).refusal.message).toContain(message);
});

test("it keeps others' ticks and comments, and never undoes their changes to the steps", () => {
  const contract = created();
  const base = contract.record();
  contract.edit({ steps: [{ step: 2, status: 'Completed', comments: 'Paid' }] });
  expect(revise(contract, (steps) => [...steps, SEPTIC], base).ok).toBe(true);
  expect(contract.record().steps[1]).toMatchObject({ status: 'Completed', comments: 'Paid' });
  expect(revise(contract, changing('review', { title: 'Ask for a review' }), base).refusal.reason).toBe(
    'conflict',
  );
});
