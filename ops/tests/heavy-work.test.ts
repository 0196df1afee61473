// Work that is large enough to be read in parts, or in a thread, gives the same as any other.
import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { accept } from '#domain/decision.ts';
import { startProduct } from '../testing/product.ts';

let server;
beforeAll(async () => {
  server = await startProduct();
});
afterAll(() => server.stop());

const range = (length) => Array.from({ length }, (_, index) => index + 1);

test('a long history is whole in its pages, its check and its export', async () => {
  const agent = await server.user('agent');
  const contract_id = await agent.createContract();
  const { steps, version } = await agent.readContract(contract_id);
  // Exactly two of the store's pages.
  const comments = range(1000 - version).map((number) => ({
    type: 'StepCommented',
    data: { stepId: steps[0].step_id, comments: `Call ${number}` },
  }));
  await server.product.deps.contracts.execute(contract_id, {
    actor: { kind: 'user', email: agent.email },
    decide: () => accept(...comments),
  });
  const get = async (path, query = {}) =>
    (await agent.get(`/contract/${path}`, { contract_id, ...query })).body;

  const first = await get('history', { limit: 600 });
  const second = await get('history', { limit: 600, cursor: first.next });
  const entries = [...first.Items, ...second.Items];
  expect([entries.map((entry) => entry.version), second.next]).toEqual([range(1000), null]);
  expect((await get('actors')).Items.map(({ email }) => email)).toEqual([agent.email]);
  expect(await get('history/check')).toMatchObject({ intact: true, events: 1000 });
  const exported = await get('history/export');
  expect([exported.history, exported.events.length, exported.faults]).toEqual([entries, 1000, []]);
});

test('an import of many batches is listed as CSV with each open step once, in order', async () => {
  const agent = await server.user('agent');
  const deals = range(25).map((number) => `${number} Main St,Mesa,AZ,85201,2027-03-01,2027-04-09`);
  const file = ['Address,City,State,Zip,Acceptance date,Closing date', ...deals, deals[0]].join('\n');
  const { body } = await agent.post('/import', file, { 'content-type': 'application/octet-stream' });
  expect(body.rows.map(({ outcome }) => outcome)).toEqual([...Array(25).fill('imported'), 'duplicate']);

  const tasks = (await agent.get('/tasks', { limit: 1000 })).body.Items;
  const rows = parse((await agent.get('/tasks/export')).body, { columns: true, bom: true });
  expect(tasks.length).toBeGreaterThan(250);
  expect(rows.map((row) => [row['Contract ID'], row.Step])).toEqual(
    tasks.map((task) => [task.contract_id, task.title]),
  );
});
