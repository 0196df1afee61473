import { expect, test } from 'vitest';
import { dateWarning } from './schedule/key-dates.ts';
import { AGENT, created, scenario } from './testing/scenario.ts';

test('a new contract has the 13 steps, with only the first one done', () => {
  expect(
    created()
      .record()
      .steps.map((step) => [step.step, step.title, step.due_date, step.status]),
  ).toEqual([
    [1, 'Contract Accepted', '2027-03-01', 'Completed'],
    [2, 'Open Escrow File - Earnest money deposited', '2027-03-02', 'Not Started'],
    [3, 'Inspection Scheduled', '2027-03-03', 'Not Started'],
    [4, 'Inspection Completed', '2027-03-11', 'Not Started'],
    [5, 'Repairs request (BINSR) sent to Listing agent', '2027-03-11', 'Not Started'],
    [6, 'Repairs request (BINSR) seller response received', '2027-03-16', 'Not Started'],
    [7, 'Buyer Response to Seller BINSR Response', '2027-03-21', 'Not Started'],
    [8, 'Apprisal Ordered', '2027-03-22', 'Not Started'],
    [9, 'Apprisal Completed', '2027-03-27', 'Not Started'],
    [10, 'Final Loan Approval & Loan Docs to title', '2027-04-06', 'Not Started'],
    [11, 'Final Walkthrough & Utilities Transferred', '2027-04-06', 'Not Started'],
    [12, 'Recording Confirmation - release keys to buyer', '2027-04-09', 'Not Started'],
    [13, 'Request a review', '2027-04-09', 'Not Started'],
  ]);
});

test('days are counted across a leap day and a new year', () => {
  const inspectionAfter = (date) =>
    created({ contract_acceptance_date: date, closing_date: '2028-06-01' }).record().steps[3].due_date;
  expect(['2028-02-19', '2027-02-19', '2027-12-25'].map(inspectionAfter)).toEqual([
    '2028-02-29',
    '2027-03-01',
    '2028-01-04',
  ]);
});

test('a plan that does not fit a short escrow is kept, and each misfit is named', () => {
  const dates = { acceptance: '2027-03-01', closing: '2027-03-02' };
  const warnings = created({ closing_date: dates.closing })
    .record()
    .steps.map((step) => dateWarning(step.due_date, dates));
  expect(warnings).toEqual([
    null,
    null,
    ...Array(7).fill('Falls after closing'),
    'Falls before acceptance',
    'Falls before acceptance',
    null,
    null,
  ]);
});

test.each([
  ['Arizona', '85018', 'America/Phoenix'],
  ['tx', '78704', 'America/Chicago'],
  ['TX', '79901', 'America/Denver'],
  ['FL', '32501', 'America/Chicago'],
  ['HI', '96813', 'Pacific/Honolulu'],
])('a property in %s %s lies in %s', (state, zipcode, zone) => {
  expect(created({ state, zipcode }).record().time_zone).toBe(zone);
});

test("a repeat creates nothing, and someone else's id is a conflict", () => {
  const contract = created();
  expect(contract.create()).toEqual({ ok: true, events: [] });
  expect(contract.create({}, { email: 'other@example.com' }).refusal.reason).toBe('conflict');
});

test('a coordinator creates only for their agent, on their side, and gets the card', () => {
  const coordinator = { email: 'tc@example.com', team: [{ email: 'tc@example.com', side: 'seller' }] };
  const contract = scenario();
  expect(contract.create({ agent_email: AGENT }, { ...coordinator, team: [] }).refusal.reason).toBe(
    'forbidden',
  );
  expect(contract.create({ agent_email: AGENT, side: 'buyer' }, coordinator).refusal.reason).toBe(
    'forbidden',
  );
  contract.create({ agent_email: AGENT }, coordinator);
  expect(contract.record()).toMatchObject({
    agent_email: AGENT,
    side: 'seller',
    createdBy: 'tc@example.com',
    txn_coordinator_email: 'tc@example.com',
    txn_coordinator_name: 'Sam Sample',
  });
});

test('no step may fall outside the years that a date can have', () => {
  const decision = scenario().create({ contract_acceptance_date: '2100-12-20', closing_date: '2100-12-31' });
  expect(decision.refusal.fields).toHaveProperty('contract_acceptance_date');
});
