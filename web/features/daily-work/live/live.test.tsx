import { beforeAll, expect, test } from 'vitest';
import { LIST_ORDERS } from '#domain/contracts/list-order.ts';
import { documentsOf } from '#ops/testing/documents.ts';
import { useApp } from '#web/testing/app.ts';
import { eventually, find, press, see } from '#web/testing/page.ts';

const app = useApp({ now: '2027-03-03T16:00:00Z' });

let agent;
let member;
const ids = [];
beforeAll(async () => {
  [agent, member] = [await app.product.user('agent'), await app.product.user('member')];
  await agent.patch('/sub-users', { subscription_users: [member.email] });
  await member.post('/sub-users/start', { agent_email: agent.email });
  await agent.post('/brokerage', { name: 'Sample Realty' });
  for (const [index, street] of ['Oak', 'Élan', 'Elm', 'Ash', 'Fir', 'Yew', 'Bay'].entries())
    ids.push(
      await agent.createContract({
        address: `1 ${street} St`,
        closing_date: `2027-04-${12 + (index % 5)}`,
        sale_price: 900_000 - index * 100_000,
      }),
    );
});

/** Records the query of each request to a route, and makes its pages two rows long. */
function spyOn(path) {
  const asked = [];
  app.intercept(`GET /api${path}`, (request, forward) => {
    const url = new URL(request.url);
    asked.push(Object.fromEntries(url.searchParams));
    if (path === '/contracts' && !url.searchParams.has('changed')) url.searchParams.set('limit', '2');
    return forward(new Request(url, { headers: request.headers }));
  });
  return asked;
}

test("places sort in each list's order, and `changed` stops at the cursor", async () => {
  const lists = [
    ...LIST_ORDERS.map((order) => ['/contracts', { order }]),
    ['/brokerage/contracts', {}],
    ['/brokerage/missing-documents', {}],
    ['/brokerage/queue', {}],
  ];
  for (const [path, query] of lists) {
    if (path === '/brokerage/queue')
      for (const id of ids) await documentsOf(app.product, agent, id).upload('A made-up offer');
    const get = async (more) => (await agent.get(path, { ...query, places: 'yes', ...more })).body;
    const { Items } = await get();
    const places = Items.map(({ place }) => place);
    expect(new Set(places).size).toBe(7);
    expect(places.toSorted()).toEqual(places);
    const { next } = await get({ limit: 3 });
    const changed = [Items[2].contract_id, Items[3].contract_id].join();
    expect(await get({ changed, until_cursor: next })).toMatchObject({ Items: [Items[2]], next });
  }
});

test("a change to one contract does not reload another's page", async () => {
  const [contract, todos, tasks] = ['/contract', '/contract/todos', '/tasks'].map(spyOn);
  const addTodo = (index, title) => member.post('/contract/todo', { contract_id: ids[index], title });
  await addTodo(0, 'Call the lender');
  const page = await app.openAs(agent, 'Agent', `/today?file=${ids[0]}`);
  const panel = await find(page, 'region', 'File');
  await eventually(() => expect(panel.textContent).toContain('Call the lender'));
  await addTodo(0, 'Order the sign');
  await eventually(() => expect(panel.textContent).toContain('Order the sign'));
  const counts = () => [contract.length, todos.length];
  const [before, listed] = [counts(), tasks.length];

  await addTodo(1, 'Buy a gift');
  await see(page, /Buy a gift/);
  expect(tasks.length).toBeGreaterThan(listed);
  expect(counts()).toEqual(before);
  await addTodo(0, 'Book the movers');
  await eventually(() => expect(panel.textContent).toContain('Book the movers'));
  expect(counts()).toEqual(before.map((count) => count + 1));
});

test('a long list reads only the changed rows as they move, enter and leave, and all of it when access ends', async () => {
  app.expectFailedRequests(403);
  const asked = spyOn('/contracts');
  const page = await app.openAs(member, 'Transaction Coordinator', '/files?sort=price');
  const expectRows = (streets) =>
    eventually(() =>
      expect(
        [...page.querySelectorAll('[data-row]')]
          .map((row) => /1 (\S+) St/.exec(row.textContent)[1])
          .join(' '),
      ).toBe(streets),
    );
  await expectRows('Oak Élan');
  for (const streets of ['Oak Élan Elm Ash', 'Oak Élan Elm Ash Fir Yew']) {
    await press(page, 'Show more');
    await expectRows(streets);
  }
  const cancel = (contract_id) =>
    agent.post('/contract/cancel', { contract_id, reason: 'title', earnest_money: 'buyer' });
  async function expectOneRequest(change, streets, count) {
    asked.length = 0;
    await change();
    await expectRows(streets);
    await see(page, count);
    expect(asked).toEqual([expect.objectContaining({ changed: expect.any(String) })]);
  }
  const price = (index, sale_price) => () => agent.editContract(ids[index], { sale_price });
  await expectOneRequest(price(4, 950_000), 'Fir Oak Élan Elm Ash Yew', 'More than 6 contracts');
  await expectOneRequest(price(0, 1000), 'Fir Élan Elm Ash Yew', 'More than 5 contracts');
  await expectOneRequest(price(6, 650_000), 'Fir Élan Elm Bay Ash Yew', 'More than 6 contracts');
  await expectOneRequest(() => cancel(ids[0]), 'Fir Élan Elm Bay Ash Yew', '6 contracts');
  await expectOneRequest(price(2, 1000), 'Fir Élan Bay Ash Yew Elm', '6 contracts');

  await agent.patch('/sub-users', { subscription_users: [] });
  await expectRows('');
});
