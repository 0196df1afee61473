import { expect, test } from 'vitest';
import { restoreContract } from '../brokerages/supervise.ts';
import { archiveContract } from './archive-contract.ts';
import { newFiling } from './filing.ts';
import { accessTo, refuseEdit } from './rights.ts';
import { AGENT, created } from './testing/scenario.ts';

const [BROKER, COORDINATOR, BUYER] = ['broker', 'coordinator', 'buyer'].map((who) => `${who}@example.com`);
const team = [{ email: COORDINATOR, side: 'both' }];
const filing = newFiling({ brokerageId: 'office', brokerageName: 'Old Name' }, '2027-03-01T19:00:00.000Z');
const file = (status, more = {}) => ({
  ...created({ buyer_email: BUYER }).stateAt(),
  filing,
  status,
  ...more,
});

const left = { id: 'office', name: 'Sample Realty', members: [{ email: BROKER, role: 'broker' }] };
const joined = { ...left, members: [...left.members, { email: AGENT, role: 'agent' }] };
const rights = (contract, email, brokerage = left) => accessTo(contract, email, { team, brokerage }).rights;

test.each(['Closed', 'Cancelled'])("a leaver's team can only read a %s file, and is told why", (status) => {
  const message = `This ${status.toLowerCase()} file is read-only because its agent has left Sample Realty. To change it, ask a broker there to open it`;
  const refused = { ok: false, refusal: { reason: 'forbidden', message } };
  for (const email of [AGENT, COORDINATOR]) {
    const context = { email, team, brokerage: left };
    expect(rights(file(status), email)).toEqual(['view', 'internal']);
    expect(refuseEdit(file(status), context)).toEqual(refused);
    expect(archiveContract(file(status), '', context)).toEqual(refused);
    expect(restoreContract(file(status, { archive: { notes: '' } }), context)).toEqual(refused);
  }
});

test.each([
  ["a member's open file", file('Pending'), joined],
  ["a member's finished file", file('Closed'), joined],
  ['a finished contract that is not on file', file('Closed', { filing: null }), null],
])('the team can change %s', (_, contract, brokerage) => {
  expect(rights(contract, AGENT, brokerage)).toEqual(['view', 'internal', 'edit', 'archive', 'restore']);
  expect(refuseEdit(contract, { email: COORDINATOR, team, brokerage })).toBeUndefined();
});

test("a leaver's team can edit an open file, but not delete it", () => {
  expect(rights(file('Pending'), AGENT)).toEqual(['view', 'internal', 'edit', 'restore']);
  expect(archiveContract(file('Pending'), '', { email: AGENT, team, brokerage: left }).refusal.message).toBe(
    'This file cannot be deleted, because its agent has left the brokerage',
  );
});

test("a broker keeps a broker's rights, and no more for being on the leaver's team", () => {
  const asBroker = ['view', 'internal', 'restore', 'supervise'];
  expect(rights(file('Closed'), BROKER)).toEqual(asBroker);
  const onTeam = { team: [{ email: BROKER, side: 'both' }], brokerage: left };
  expect(accessTo(file('Closed'), BROKER, onTeam).rights).toEqual(asBroker);
});

test.each([BUYER, 'stranger@example.com'])('%s is not told that the agent has left', (email) => {
  const context = { email, team, brokerage: left };
  expect(accessTo(file('Closed'), email, context).readOnlyReason).toBeUndefined();
  expect(refuseEdit(file('Closed'), context).refusal.message).toBe(
    'You are not authorized to edit this Contract',
  );
});

test('a finished file is read-only while its brokerage cannot be read', () => {
  expect(refuseEdit(file('Closed'), { email: AGENT, team, brokerage: null }).refusal.message).toMatch(
    /records of Old Name cannot be read/,
  );
});
