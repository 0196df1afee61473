import { expect, test } from 'vitest';
import { accessTo, relationTo } from '../contracts/rights.ts';
import { isMuted, switchClientReminders } from '../contracts/switch-reminders.ts';
import { created, ID, typesOf } from '../contracts/testing/scenario.ts';
import { historyOf } from '../history/history.ts';
import { addPerson, editPerson, removePerson } from './change-people.ts';
import { newPersonInput, personEditInput, progressInput } from './input.ts';
import { updateProgress } from './update-progress.ts';

const OLIVE = 'olive@example.com';

function deal(fields = {}) {
  const contract = created({ side: 'buyer', ...fields });
  const command = (decide, schema) => (input, context?) =>
    contract.give(
      (state, given) => decide(state, schema.parse({ contract_id: ID, ...input }), given),
      context,
    );
  const progress = command(updateProgress, progressInput);
  return {
    ...contract,
    add: command(addPerson, newPersonInput),
    change: command(editPerson, personEditInput),
    progress: (input) => progress(input, { email: OLIVE }),
    idOf: (role) => contract.stateAt().parties.find((party) => party.role === role).id,
    append: (type, data) => contract.give(() => ({ ok: true, events: [{ type, data }] })),
  };
}

function withOtherAgent() {
  const contract = deal();
  contract.add({ role: 'other_agent', name: 'Olive', email: OLIVE, updates_steps: true });
  return contract;
}

test.each([
  ['additional_buyer', 'buyer'],
  ['additional_seller', 'seller'],
  ['other_agent', 'party'],
  ['inspector', 'party'],
  ['txn_coordinator', 'stranger'],
])("on a buyer's agent's contract, %s is a %s", (role, relation) => {
  const contract = deal();
  contract.add({ role, email: OLIVE });
  expect(relationTo(contract.stateAt(), OLIVE, [])).toBe(relation);
});

test('the 51st person is refused, by a fixed card too', () => {
  const contract = deal({ buyer_name: 'Ann' });
  for (let count = 2; count <= 50; count++) contract.add({ role: 'other', name: `Person ${count}` });
  expect(contract.record().people).toHaveLength(50);
  const message = 'A contract can have at most 50 people';
  expect(contract.add({ role: 'hoa', name: 'One more' }).refusal.message).toBe(message);
  expect(contract.edit({ seller_name: 'One more' }).refusal.message).toBe(message);
});

test('a fixed card holds one person, and nobody is blank', () => {
  const contract = deal();
  contract.add({ role: 'buyer', name: 'Ann' });
  expect(contract.record().buyer_name).toBe('Ann');
  const person_id = contract.idOf('buyer');
  expect(contract.add({ role: 'buyer', name: 'Bob' }).refusal.reason).toBe('conflict');
  expect(contract.add({ role: 'inspector', name: ' ' }).refusal.fields).toHaveProperty('name');
  expect(contract.change({ person_id, name: null }).refusal.fields).toHaveProperty('name');
  expect(contract.change({ person_id, role: 'inspector' }).refusal.fields).toHaveProperty('role');
  expect(contract.change({ person_id, updates_steps: true }).refusal.fields).toHaveProperty('updates_steps');
  expect(contract.change({ person_id, name: 'Ann', label: null }).events).toEqual([]);
});

test("edits of a person's different fields both survive, and a second edit of one field is stopped", () => {
  const contract = withOtherAgent();
  const began = { person_id: contract.idOf('other_agent'), was: { name: 'Olive', phone: null } };
  contract.change({ ...began, name: 'Olive Ames' });
  contract.change({ ...began, phone: '602 555 0100' });
  expect(contract.change({ ...began, name: 'Olivia' }).refusal.conflicts).toEqual([
    { field: 'name', label: 'Name', theirs: 'Olive Ames', yours: 'Olivia' },
  ]);
  expect(contract.record().people).toMatchObject([
    { person_id: began.person_id, name: 'Olive Ames', phone: '602 555 0100' },
  ]);
});

test("a couple's one address has one switch, which outlasts the switch for all clients", () => {
  const contract = deal({ buyer_email: OLIVE, co_buyer_email: OLIVE, seller_email: 'sam@example.com' });
  const muted = () => [OLIVE, 'sam@example.com'].map((email) => isMuted(contract.stateAt(), email, 'party'));
  const switchAll = (on) => contract.give((state, context) => switchClientReminders(state, on, context));
  contract.change({ person_id: contract.idOf('buyer'), reminders: false });
  switchAll(false);
  expect(muted()).toEqual([true, true]);
  expect(isMuted(contract.stateAt(), OLIVE, 'coordinator')).toBe(false);
  switchAll(true);
  expect(muted()).toEqual([true, false]);
  contract.change({ person_id: contract.idOf('co_buyer'), reminders: true });
  expect(muted()).toEqual([false, false]);
});

test("the other side's agent updates steps only while allowed, and loses that with the role", () => {
  const contract = withOtherAgent();
  const person_id = contract.idOf('other_agent');
  const rights = () => accessTo(contract.stateAt(), OLIVE, { team: [], brokerage: null }).rights;
  expect(rights()).toEqual(['view', 'progress']);
  expect(contract.edit({ steps: [{ step: 2, due_date: '2027-03-20' }] }, { email: OLIVE }).ok).toBe(false);
  expect(contract.add({ role: 'other', name: 'A friend' }, { email: OLIVE }).ok).toBe(false);

  contract.change({ person_id, role: 'attorney' });
  contract.change({ person_id, role: 'other_agent' });
  expect(rights()).toEqual(['view']);
  expect(contract.progress({ step_id: 'inspection', status: 'Completed' }).refusal.reason).toBe('forbidden');
});

test('their update moves no date, even of a step that is counted from it', () => {
  const contract = withOtherAgent();
  const decision = contract.progress({
    step_id: 'repair-request',
    status: 'Completed',
    comments: 'Received',
  });
  expect(typesOf(decision)).toEqual(['StepStatusUpdated', 'StepCommented']);
  expect(decision.events[0].data.completedOn).toBe('2027-03-10');
});

test.each(['team', 'our-side'])('a step for %s answers them as one that does not exist', (audience) => {
  const contract = withOtherAgent();
  contract.edit({ steps: [{ step_id: 'inspection', comments: 'Between us' }] });
  contract.append('StepRedefined', { stepId: 'inspection', audience });
  const update = { comments: 'Hello', was: { comments: '' } };
  const hidden = contract.progress({ step_id: 'inspection', ...update });
  expect(hidden.ok).toBe(false);
  expect(hidden).toEqual(contract.progress({ step_id: 'nothing', ...update }));
});

test('they can finish the last step, and cannot reopen a closed contract', () => {
  const contract = withOtherAgent();
  const others = contract.record().steps.filter(({ step_id }) => step_id !== 'inspection');
  contract.edit({ steps: others.map(({ step }) => ({ step, status: 'Completed' })) });
  expect(typesOf(contract.progress({ step_id: 'inspection', status: 'Completed' }))).toContain(
    'ContractClosed',
  );
  expect(contract.progress({ step_id: 'inspection', status: 'In-progress' }).refusal.reason).toBe('conflict');
});

test('the history tells who came, changed and went', () => {
  const contract = withOtherAgent();
  const person_id = contract.idOf('other_agent');
  contract.change({ person_id, email: 'o@example.com', reminders: false });
  contract.give((state, context) => removePerson(state, person_id, context));
  const entries = historyOf(contract.events).slice(1);
  expect(entries.map(({ sentence }) => sentence)).toEqual([
    "Added the other side's agent Olive (olive@example.com).",
    "Allowed the other side's agent Olive (olive@example.com) to set the status and comments of steps.",
    "For the other side's agent Olive (olive@example.com), changed the email from olive@example.com to o@example.com.",
    "Turned off reminders to the other side's agent Olive (o@example.com).",
    "Removed the other side's agent Olive (o@example.com).",
  ]);
  expect(entries[2].changes).toEqual([{ field: 'person_email', before: OLIVE, after: 'o@example.com' }]);
});
