import { randomUUID } from 'node:crypto';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { SAMPLE_CONTRACT } from '../testing/client.ts';
import { startProduct } from '../testing/product.ts';

let server;
let agent;
let now;
beforeAll(async () => {
  server = await startProduct({ clock: () => now ?? new Date().toISOString() });
  agent = await server.user('agent');
});
afterEach(() => {
  now = undefined;
  vi.unstubAllEnvs();
});
afterAll(() => server.stop());

const listed = async (user, query = {}) => (await user.get('/contracts', query)).body.Items;
const idsOf = (items) => items.map((item) => item.contract_id);

async function everyPage(user, path, query) {
  const items = [];
  for (let cursor; cursor !== null; ) {
    const { body } = await user.get(path, { ...query, ...(cursor && { cursor }) });
    items.push(...body.Items);
    cursor = body.next;
  }
  return items;
}

test('a contract moves from the open list to the closed one, and each write is there when it answers', async () => {
  const user = await server.user('agent');
  const created = await user.post('/contract', { ...SAMPLE_CONTRACT, sale_price: 312500.5 });
  expect(created).toMatchObject({ status: 201, body: { version: 1 } });
  const id = created.body.contract_id;

  for (let step = 2; step <= 13; step++) {
    expect(await listed(user, { status: 'Pending' })).toMatchObject([
      { contract_id: id, sale_price: 312500.5, steps_done: step - 1 },
    ]);
    expect((await user.get('/tasks')).body.Items).toHaveLength(14 - step);
    await user.editContract(id, { steps: [{ step, status: 'Completed' }] });
  }
  expect(await listed(user, { status: 'Pending' })).toEqual([]);
  expect(idsOf(await listed(user, { status: 'Closed' }))).toEqual([id]);

  await user.patch('/contract/archive', { contract_id: id, contract_archive_notes: 'Entered twice' });
  expect(await listed(user)).toEqual([]);
  expect((await user.get('/contract', { contract_id: id })).status).toBe(404);
  const history = await everyPage(user, '/contract/history', { contract_id: id, limit: 4 });
  expect(history.map(({ type }) => type)).toEqual([
    'ContractCreated',
    ...Array(12).fill('StepStatusUpdated'),
    'ContractClosed',
    'ContractArchived',
  ]);
  expect(history.at(-1).changes).toEqual([
    { field: 'contract_archive_notes', before: null, after: 'Entered twice' },
  ]);
});

test('lists and tasks page in date order, with no row missed or repeated', async () => {
  const user = await server.user('agent');
  for (const day of [20, 10, 10, 10, 15]) await user.createContract({ closing_date: `2027-04-${day}` });
  const contracts = await everyPage(user, '/contracts', { limit: 2 });
  expect(contracts.map((item) => item.closing_date.slice(8))).toEqual(['10', '10', '10', '15', '20']);
  expect(contracts).toEqual(await listed(user));

  const tasks = await everyPage(user, '/tasks', { limit: 7 });
  expect(new Set(tasks.map((task) => `${task.contract_id} ${task.step}`)).size).toBe(60);
  expect(tasks.map((task) => task.due_date)).toEqual(tasks.map((task) => task.due_date).sort());
});

test('a contract can be read as it stood at a version or an instant', async () => {
  now = '2026-01-01T10:00:00.000Z';
  const id = await agent.createContract({ sale_price: 1 });
  now = '2026-01-02T10:00:00.000Z';
  await agent.editContract(id, { sale_price: 2 });
  const priceAt = async (query) => {
    const { status, body } = await agent.get('/contract', { contract_id: id, ...query });
    return body.sale_price ?? status;
  };
  const moments = [
    { version: 1 },
    { version: 3 },
    { as_of: '2026-01-02T02:59:59-07:00' },
    { as_of: '2026-01-02T10:00:00Z' },
    { as_of: '2025-01-01T00:00:00Z' },
  ];
  expect(await Promise.all(moments.map(priceAt))).toEqual([1, 404, 1, 2, 404]);
});

test.each(['Pacific/Honolulu', 'America/Phoenix', 'America/New_York', 'Pacific/Auckland'])(
  'on a server in %s, a step is overdue from midnight at the property and not before',
  async (zone) => {
    vi.stubEnv('TZ', zone);
    now = '2027-03-03T06:59:59.000Z';
    const user = await server.user('agent');
    const id = await user.createContract();
    const seen = async () => {
      const [[task], [contract]] = [(await user.get('/tasks')).body.Items, await listed(user)];
      return [task.due_date, contract.closing_date, task.overdue, contract.steps_overdue];
    };
    expect(await seen()).toEqual(['2027-03-02', '2027-04-09', false, 0]);
    await user.editContract(id, { steps: [{ step: 13, status: 'Completed' }] });
    expect((await user.readContract(id)).steps[12].completed_on).toBe('2027-03-02');
    now = '2027-03-03T07:00:00.000Z';
    expect(await seen()).toEqual(['2027-03-02', '2027-04-09', true, 1]);
  },
);

describe('a repeat', () => {
  test('of a client-made id or of an Idempotency-Key creates one contract', async () => {
    const user = await server.user('agent');
    const withId = { ...SAMPLE_CONTRACT, contract_id: randomUUID() };
    const replies = await Promise.all(
      [1, 2, 3].flatMap(() => [
        user.post('/contract', withId),
        user.post('/contract', SAMPLE_CONTRACT, { 'idempotency-key': 'k' }),
      ]),
    );
    expect(new Set(replies.map(({ status, body }) => `${status} ${body.contract_id}`)).size).toBe(2);
    expect(await listed(user)).toHaveLength(2);
    expect((await agent.post('/contract', withId)).status).toBe(409);
  });

  test('of an edit gives the first result and undoes nothing done since', async () => {
    const id = await agent.createContract();
    const send = (price) =>
      agent.patch('/contract', { contract_id: id, sale_price: price }, { 'idempotency-key': 'k' });
    const first = await send(1);
    await agent.editContract(id, { sale_price: 2 });
    expect((await send(1)).body).toEqual(first.body);
    expect((await send(3)).status).toBe(409);
    expect((await agent.readContract(id)).sale_price).toBe(2);
  });
});

describe('people saving at once', () => {
  test('16 changes to different fields all survive', async () => {
    const id = await agent.createContract();
    const edits = Array.from({ length: 16 }, (_, index) => ({
      step: 1 + (index >> 1),
      [index % 2 ? 'comments' : 'internal_note']: `text ${index}`,
    }));
    await Promise.all(edits.map((step) => agent.editContract(id, { version: 1, steps: [step] })));
    const { steps, version } = await agent.readContract(id);
    expect(version).toBe(17);
    for (const edit of edits) expect(steps[edit.step - 1]).toMatchObject(edit);
  });

  test('of 16 changes to one field, one is saved and the others are told', async () => {
    const id = await agent.createContract();
    const replies = await Promise.all(
      Array.from({ length: 16 }, (_, price) =>
        agent.patch('/contract', { contract_id: id, version: 1, sale_price: price }),
      ),
    );
    expect(replies.filter(({ status, body }) => status === 409 && body.fields.sale_price)).toHaveLength(15);
    expect((await agent.readContract(id)).sale_price).toBe(replies.findIndex(({ status }) => status === 200));
  });
});
