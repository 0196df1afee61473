// The words of refusals. That every route refuses, and each limit, is in sweep/.
import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { SAMPLE_CONTRACT } from '../testing/client.ts';
import { startProduct } from '../testing/product.ts';

const DATES =
  'Please check the dates. Both dates are required and closing date must be after acceptance date.';

let server;
let agent;
let id;
beforeAll(async () => {
  server = await startProduct();
  agent = await server.user('agent');
  id = await agent.createContract();
});
afterAll(() => server.stop());

async function expectRefusal(send, status, fields) {
  const head = await server.product.deps.store.head();
  const reply = await send();
  expect(reply).toMatchObject({ status, body: { error: expect.any(String) } });
  expect(reply.body.fields).toEqual(fields);
  expect(await server.product.deps.store.head()).toBe(head);
}

test.each([
  ['address', '  ', 'Address is required'],
  ['city', null, 'City is required'],
  ['state', '', 'State is required'],
  ['zipcode', '', 'ZIP code is required'],
  ['closing_date', '', DATES],
  ['closing_date', '2027-03-01', DATES],
  ['contract_acceptance_date', null, DATES],
  ['closing_date', '2027-02-30', 'Closing date must be a real date, written yyyy-mm-dd'],
  ['closing_date', '2101-01-01', 'Closing date must be between 1990 and 2100'],
  ['state', 'Ontario', 'State must be a US state or its two-letter code'],
  ['zipcode', '8501', 'ZIP code must have 5 digits, or 5 and 4'],
  ['address', { street: 'x' }, 'Address must be text'],
  ['address', 'x'.repeat(201), 'Address can have at most 200 characters'],
  ['buyer_name', 'a\0b', 'Buyer name has a character that cannot be stored'],
  ['buyer_name', '\ud83d', 'Buyer name has a character that cannot be stored'],
  ['buyer_email', 'nobody', 'Please enter valid email'],
  ['seller_phone', '12', 'Please enter valid phone'],
  ['sale_price', -1, 'Sale price cannot be negative'],
  ['sale_price', 'lots', 'Sale price must be an amount in dollars, such as 450000'],
  ['contract_id', '1', 'contract_id must be a UUID'],
])('%s of %j is refused by create and by edit, and nothing is stored', async (field, value, message) => {
  await expectRefusal(() => agent.post('/contract', { ...SAMPLE_CONTRACT, [field]: value }), 400, {
    [field]: message,
  });
  await expectRefusal(
    () => agent.patch('/contract', { contract_id: id, apartment: '2', [field]: value }),
    400,
    { [field]: message },
  );
});

test.each([
  [{ steps: 'all' }, 'steps'],
  [{ steps: [null] }, 'steps.0'],
  [{ steps: [{ status: 'Completed' }] }, 'steps.0.step_id'],
  [
    {
      steps: [
        { step: 2, status: 'Completed' },
        { step: 3, status: 'Done' },
      ],
    },
    'steps.1.status',
  ],
  [{ steps: [{ step: 2, due_date: null }] }, 'steps.0.due_date'],
  [{ steps: [{ step: 2, comments: 'x'.repeat(5001) }] }, 'steps.0.comments'],
  [{ steps: Array(201).fill({ step: 2 }) }, 'steps'],
  [{ version: 99 }, 'version'],
  [{ version: 0.5 }, 'version'],
])('bad steps and versions are named (%#)', (body, field) =>
  expectRefusal(() => agent.patch('/contract', { contract_id: id, ...body }), 400, {
    [field]: expect.any(String),
  }),
);

test.each([
  ['/contracts?role=admin', 'role'],
  ['/contracts?status=Open', 'status'],
  ['/contracts?limit=1001', 'limit'],
  ['/contracts?email=%00', 'email'],
  ['/contracts?cursor=WzFd', 'cursor'],
  ['/tasks?cursor=%25', 'cursor'],
  ['/contract', 'contract_id'],
  [`/contract?contract_id=${randomUUID()}&as_of=yesterday`, 'as_of'],
])('GET %s names %s', (path, field) =>
  expectRefusal(() => agent.get(path), 400, { [field]: expect.any(String) }),
);

test('an unknown contract, route or address is a 4xx in the same shape', async () => {
  await expectRefusal(() => agent.patch('/contract', { contract_id: randomUUID() }), 404);
  await expectRefusal(() => agent.get('/nothing'), 404);
  await expectRefusal(() => agent.get('/%zz'), 400);
});

test("users' text is stored as typed", async () => {
  const text = `<script>alert("x")</script> '); drop table events; -- =1+1 \\ Zoë 🏠`;
  const own = await agent.createContract({ address: text });
  await agent.editContract(own, { steps: [{ step: 2, comments: `${text}\nsecond line` }] });
  expect((await agent.readContract(own)).steps[1].comments).toBe(`${text}\nsecond line`);
  expect((await agent.get('/contracts')).body.Items.map((item) => item.address)).toContain(text);
});
