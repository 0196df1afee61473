import { expect, test } from 'vitest';
import { closingStepOf, saleClosedOn } from '../contract/contract.ts';
import { AGENT, ID, scenario } from '../contract/testing/scenario.ts';
import { BUILT_IN_PLANS } from '../plans/built-in-plans.ts';
import { outcomeOf } from '../reports/facts.ts';
import { importContract } from './import-contract.ts';
import { DEAL, readDeal } from './testing/read-cells.ts';

const planFor = (state) => BUILT_IN_PLANS.find((plan) => plan.state === state);

/** Today is 10 March 2027. */
function imported(cells = {}, { pastIsDone = false, plan = planFor(null) } = {}) {
  const { input, contract: ending } = readDeal({ ...DEAL, ...cells });
  const command = {
    id: ID,
    input,
    ending,
    plan,
    pastIsDone,
    profile: {},
    source: { fileName: null, line: 2 },
  };
  const stream = scenario();
  const decision = stream.give((_, context) => importContract(command, context));
  return { ...decision, stream, contract: stream.stateAt() };
}

test('steps before today are done only on request, on no known day, and then count in no on-time rate', () => {
  const dates = { Accepted: '2027-02-28', COE: '2027-04-09' };
  const doneOf = ({ contract }) => contract.steps.filter(({ status }) => status === 'Completed');
  expect(doneOf(imported(dates))).toHaveLength(1);
  const past = imported(dates, { pastIsDone: true });
  expect(doneOf(past).map(({ dueDate, completedOn }) => [dueDate, completedOn])).toEqual([
    ['2027-02-28', '2027-02-28'],
    ['2027-03-01', null],
    ['2027-03-02', null],
  ]);
  expect(past.contract.steps.filter(outcomeOf)).toEqual([]);
  expect(past.contract).toMatchObject({ agent: { email: AGENT }, clientReminders: false });
});

test('a step done on an unknown day starts no clock, and an edit gives it no day', () => {
  const dates = { Accepted: '2027-02-20', COE: '2027-04-09' };
  const dueDates = ({ steps }) => steps.map(({ dueDate }) => dueDate);
  const { stream, contract } = imported(dates, { pastIsDone: true, plan: planFor('AZ') });
  expect(dueDates(contract)).toEqual(dueDates(imported(dates, { plan: planFor('AZ') }).contract));
  expect(stream.edit(stream.record()).events).toEqual([]);
});

test('a deal that its row calls pending stays open past its closing date', () => {
  expect(imported({ Status: 'Pending' }, { pastIsDone: true }).contract.status).toBe('Pending');
  expect(imported({}, { pastIsDone: true }).contract).toMatchObject({
    status: 'Closed',
    closedOn: '2027-02-05',
  });
});

test('a pending deal that gives the day it closed, as our export does, comes back as a sale that has closed', () => {
  const { contract } = imported({ Status: 'Pending', 'Closed on': '2027-02-08' });
  expect([contract.status, saleClosedOn(contract)]).toEqual(['Pending', '2027-02-08']);
  expect(saleClosedOn(imported({ Status: 'Pending', 'Closed on': '2027-04-08' }).contract)).toBe(null);
});

test('a closed deal closes on its own date, which is a known completion only if the row gives it apart', () => {
  const endOf = ({ contract }) => [contract.closedOn, closingStepOf(contract).completedOn];
  expect(endOf(imported({ Status: 'Closed' }))).toEqual(['2027-02-05', null]);
  expect(endOf(imported({ Status: 'Closed', 'Closed on': '2/8/27' }))).toEqual(['2027-02-08', '2027-02-08']);
  expect(imported({ Status: 'Closed', COE: '2/6/27' }, { plan: planFor('AZ') }).contract.closedOn).toBe(
    '2027-02-06',
  );
});

test('a cancelled deal keeps what its row says, and the rest stays unknown', () => {
  expect(imported({ Status: 'Canceled' }).contract.cancellation).toEqual({
    cancelledOn: null,
    reason: 'unknown',
    details: '',
    earnestMoney: 'unknown',
  });
  const told = {
    'Cancelled on': '1/20/27',
    'Cancellation reason': 'Roof',
    'Earnest money outcome': 'In dispute',
  };
  expect(imported(told).contract.cancellation).toEqual({
    cancelledOn: '2027-01-20',
    reason: 'other',
    details: 'Roof',
    earnestMoney: 'disputed',
  });
});

test.each([
  [{ 'Cancelled on': '1/3/27' }, null, 'cancelled_on'],
  [{ 'Closed on': '1/3/27' }, null, 'closed_on'],
  [{}, 'TX', 'state'],
])('%j with the plan of %s is refused for its %s', (cells, state, field) => {
  expect(Object.keys(imported(cells, { plan: planFor(state) }).refusal.fields)).toEqual([field]);
});

test.each(BUILT_IN_PLANS)(
  '$name takes a row, leaving out the steps whose days only the contract has',
  (plan) => {
    const { contract, leftOut } = imported(
      { State: plan.state ?? 'AZ', HOA: 'Yes', Financing: 'Loan' },
      { plan },
    );
    const blanks = plan.steps.filter(({ timing, only }) => timing.days === null && only !== 'cash');
    expect(leftOut).toEqual(expect.arrayContaining(blanks));
    expect(contract.steps.filter(({ id }) => leftOut.some((step) => step.id === id))).toEqual([]);
  },
);
