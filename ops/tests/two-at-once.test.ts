// Two people, or two tries of one person, never overwrite each other unasked.
import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { DEFAULT_PLAN } from '#domain/plans/default-plan.ts';
import { SAMPLE_CONTRACT } from '../testing/client.ts';
import { startProduct } from '../testing/product.ts';

let app;
let agent;
beforeAll(async () => {
  app = await startProduct();
  agent = await app.user('agent');
});
afterAll(() => app.stop());

const newRecord = async (fields = {}) => agent.readContract(await agent.createContract(fields));
const idsOf = ({ contract_id, version }) => ({ contract_id, version });
const CANCELLATION = { cancelled_on: '2027-03-05', reason: 'inspection', earnest_money: 'undecided' };

/** Every conflict has one shape, and stores nothing. */
async function expectConflict(id, send, conflicts) {
  const before = await agent.readContract(id);
  expect(await send()).toMatchObject({
    status: 409,
    body: { error: expect.any(String), fields: { [conflicts[0].field]: expect.any(String) }, conflicts },
  });
  expect(await agent.readContract(id)).toEqual(before);
}

describe('a cancellation', () => {
  const cancel = (record, more = {}) =>
    agent.post('/contract/cancel', { ...idsOf(record), ...CANCELLATION, ...more });
  const stale = ({ version }) => [{ field: 'version', yours: version }];

  test('is saved over changes to other things', async () => {
    const record = await newRecord();
    await agent.editContract(record.contract_id, { city: 'Mesa' });
    expect((await cancel(record)).status).toBe(200);
  });

  test('keeps its details when a correction leaves them out', async () => {
    const { contract_id } = await newRecord();
    await cancel({ contract_id }, { details: 'Roof' });
    await cancel({ contract_id }, { earnest_money: 'buyer' });
    expect((await agent.readContract(contract_id)).cancellation).toMatchObject({
      details: 'Roof',
      earnest_money: 'buyer',
    });
  });

  test('does not overwrite another, or its correction', async () => {
    const open = await newRecord();
    await cancel(open, { details: 'Roof' });
    await expectConflict(open.contract_id, () => cancel(open, { reason: 'title' }), stale(open));
    const cancelled = await agent.readContract(open.contract_id);
    await cancel(cancelled, { earnest_money: 'buyer' });
    await expectConflict(
      open.contract_id,
      () => cancel(cancelled, { details: 'Roof and pool' }),
      stale(cancelled),
    );
    await expectConflict(
      open.contract_id,
      () => agent.post('/contract/reinstate', idsOf(cancelled)),
      stale(cancelled),
    );
  });

  test('does not end a reinstated deal again, whether it began before or after the first', async () => {
    const open = await newRecord();
    await cancel(open);
    const cancelled = await agent.readContract(open.contract_id);
    await agent.post('/contract/reinstate', idsOf(cancelled));
    for (const seen of [open, cancelled])
      await expectConflict(open.contract_id, () => cancel(seen), stale(seen));
  });
});

describe('a removal', () => {
  const without = (record, id) => ({
    ...idsOf(record),
    steps: record.steps.filter(({ step_id }) => step_id !== id),
  });

  test('of a buyer conflicts with their new address, in either order', async () => {
    const edits = [{ buyer_name: null }, { buyer_email: 'bea@example.com' }];
    for (const [first, second] of [edits, edits.toReversed()]) {
      const record = await newRecord({ buyer_name: 'Bea' });
      await agent.editContract(record.contract_id, first);
      await expectConflict(
        record.contract_id,
        () => agent.patch('/contract', { ...idsOf(record), ...second }),
        [{ field: 'buyer_name' }, { field: 'buyer_email' }],
      );
    }
  });

  test('of a step conflicts with a note on it, in either order', async () => {
    const note = (record) =>
      agent.patch('/contract', { ...idsOf(record), steps: [{ step_id: 'review', comments: 'Ask' }] });
    const remove = (record) => agent.put('/contract/steps', without(record, 'review'));
    const [one, other] = [await newRecord(), await newRecord()];
    await remove(one);
    await expectConflict(one.contract_id, () => note(one), [
      { field: 'steps.0.comments', step_id: 'review', theirs: null, yours: 'Ask' },
    ]);
    await note(other);
    await expectConflict(other.contract_id, () => remove(other), [{ field: 'version' }]);
  });

  test('of a step does not stop a whole record that left it alone', async () => {
    const record = await newRecord();
    await agent.put('/contract/steps', without(record, 'review'));
    expect((await agent.patch('/contract', { ...record, city: 'Mesa' })).status).toBe(200);
  });
});

test('reopening a step conflicts with a correction of the day it was done', async () => {
  const { contract_id } = await newRecord({ contract_acceptance_date: '2020-03-01' });
  const step = (changes) => ({ steps: [{ step_id: 'inspection', ...changes }] });
  const done = await agent.editContract(
    contract_id,
    step({ status: 'Completed', completed_on: '2020-03-05' }),
  );
  await agent.editContract(contract_id, step({ completed_on: '2020-03-04' }));
  await expectConflict(
    contract_id,
    () => agent.patch('/contract', { ...idsOf(done), ...step({ status: 'Not Started' }) }),
    [{ field: 'steps.0.completed_on', theirs: '2020-03-04', yours: null }],
  );
});

test('a stale team, plan and amendment are answered in the same shape', async () => {
  const record = await newRecord();
  const id = record.contract_id;
  await agent.editContract(id, { closing_date: '2027-04-12' });
  await agent.patch('/sub-users', { subscription_users: ['ana@example.com'] });
  const plan = { name: 'Ours', steps: DEFAULT_PLAN.steps };
  const saved = (await agent.post('/plan', plan)).body;
  await agent.post('/plan', { ...plan, ...saved, name: 'Theirs' });
  const amendment = { ...idsOf(record), closing_date: '2027-04-16', signed_on: '2027-03-02', reason: 'Loan' };
  for (const send of [
    () => agent.patch('/sub-users', { subscription_users: [], version: 0 }),
    () => agent.post('/plan', { ...plan, ...saved, name: 'Mine' }),
    () => agent.patch('/plan/retire', saved),
    () => agent.post('/contract/amendment', amendment),
  ])
    await expectConflict(id, send, [
      { field: 'version', yours: expect.any(Number), theirs: expect.any(Number) },
    ]);
});

describe('a retry of a new contract', () => {
  const create = (contract_id, fields = {}) =>
    agent.post('/contract', { ...SAMPLE_CONTRACT, contract_id, ...fields });
  const typesOf = async (id) =>
    (await agent.get('/contract/history', { contract_id: id })).body.Items.map(({ type }) => type);
  const comparable = ({ contract_id: _, version: _v, created_at: _c, updated_at: _u, people, ...rest }) => ({
    ...rest,
    people: people.map(({ name }) => name),
  });

  test.each([
    { address: '4121 E Sample Rd', sale_price: 5, buyer_name: 'Bea', agent_name: 'Dana' },
    { contract_acceptance_date: '2027-03-03', closing_date: '2027-04-20' },
    { state: 'TX', zipcode: '78701', plan: 'texas', financing: 'cash', hoa: true },
    { terms: { inspection: { days: 7 } } },
    { steps: [{ step: 2, comments: 'Wired' }] },
  ])('stores its corrections as a first try would have, and can take them back: %o', async (corrections) => {
    const id = randomUUID();
    await create(id);
    for (const fields of [corrections, {}]) {
      expect((await create(id, fields)).status).toBe(201);
      expect(comparable(await agent.readContract(id))).toEqual(comparable(await newRecord(fields)));
    }
    expect((await typesOf(id)).filter((type) => type === 'CreationCorrected')).toHaveLength(2);
  });

  test('tells the history what it corrected', async () => {
    const id = randomUUID();
    await create(id);
    await create(id, { city: 'Mesa' });
    expect((await agent.get('/contract/history', { contract_id: id })).body.Items[1]).toMatchObject({
      sentence: 'Sent the new contract again, and corrected the city from Phoenix to Mesa.',
      changes: [{ field: 'city', before: 'Phoenix', after: 'Mesa' }],
    });
  });

  test('that says the same stores nothing, and undoes no later edit', async () => {
    const id = randomUUID();
    await create(id, { buyer_name: 'Bea' });
    await agent.editContract(id, { buyer_name: 'Beatrice', closing_date: '2027-04-20' });
    expect((await create(id, { buyer_name: 'Bea', contract_status: 'Pending' })).status).toBe(201);
    expect((await agent.readContract(id)).buyer_name).toBe('Beatrice');
    expect(await typesOf(id)).not.toContain('CreationCorrected');
  });

  test('is not counted again because its plan was revised or retired', async () => {
    const plan = { name: 'Revised', steps: DEFAULT_PLAN.steps };
    const { plan_id } = (await agent.post('/plan', plan)).body;
    const id = randomUUID();
    await create(id, { plan: plan_id });
    await agent.post('/plan', { ...plan, plan_id, steps: plan.steps.slice(0, -1) });
    expect((await create(id, { plan: plan_id })).status).toBe(201);
    await agent.patch('/plan/retire', { plan_id });
    expect((await create(id, { plan: plan_id })).status).toBe(201);
    expect(await typesOf(id)).toEqual(['ContractCreated']);
  });

  test('with corrections is refused once the contract has been worked on', async () => {
    const id = randomUUID();
    await create(id);
    await agent.editContract(id, { steps: [{ step: 2, comments: 'Wired' }] });
    await expectConflict(id, () => create(id, { city: 'Mesa' }), [{ field: 'contract_id' }]);
  });
});
